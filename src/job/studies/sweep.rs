//! One measurement at many settings of one slider or two, coarse first. An exact curve is then
//! refined until it is right between its samples.

use std::cmp::Reverse;

use itertools::Itertools;
use markov_risk::Incremental;
use markov_risk::chain::Chain;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::risk::exact::ExactRisks;
use markov_risk::risk::simulated::Simulation;

use super::gauges::{CompressionGauge, Gauge};
use super::{Cell, Sweep, SweepRequest, Swept};
use crate::job::explore::AtLength;
use crate::job::refine::{Refinement, Refiner, Spacing};
use crate::job::{Job, Urgency};
use crate::scenario::Dial;

/// A step that n tries would take fewer times than this hardly differs from an impossible one.
const LEAST_EXPECTED_STEPS: f64 = 0.003;

struct Running {
    n: u64,
    gap: Option<f64>,
    gauge: Box<dyn Gauge>,
}

pub struct SweepJob {
    request: SweepRequest,
    is_simulated: bool,
    /// The next point is last.
    pending: Vec<usize>,
    /// The work at that point.
    running: Option<Running>,
    cells: Vec<Cell>,
    /// For each point of a curve, the times that n tries would take each step of its chain.
    expected_steps: Vec<Vec<f64>>,
    is_rough: bool,
}

impl SweepJob {
    fn new(request: SweepRequest, is_simulated: bool) -> Self {
        let coarseness = |point| {
            let places = request.places(point).into_iter();
            (places.map(|(grid, index)| grid.coarseness(index, is_simulated))).min()
        };
        let levels: Vec<_> = (0..request.len()).map(coarseness).collect();
        Self {
            is_simulated,
            pending: (0..levels.len())
                .sorted_by_key(|&cell| (levels[cell], Reverse(cell)))
                .collect(),
            running: None,
            cells: vec![Cell::Pending; levels.len()],
            expected_steps: vec![Vec::new(); levels.len()],
            is_rough: false,
            request,
        }
    }

    fn is_exact_curve(&self) -> bool {
        !self.is_simulated && self.request.up.is_none()
    }

    fn begin(&mut self, point: usize) -> Option<Running> {
        let request = &self.request;
        let AtLength { setup, n } = request.at(point);
        let chain = setup.chain.at(n).ok()?.chain;
        if self.is_exact_curve() && matches!(request.across.dial, Dial::Letter(_)) {
            self.expected_steps[point] = expected_steps(&chain, n);
        }
        let gauge: Box<dyn Gauge> = match self.is_simulated {
            true if n > SimulatedSweepJob::MAX_LENGTH => return None,
            true => Box::new(Simulation::new(
                &chain,
                n,
                &setup.estimators(n),
                request.seed,
            )),
            false if request.wants_compression => Box::new(CompressionGauge::new(&chain, n)?),
            false => Box::new(ExactRisks::new(&chain, n, &setup.estimators(n))),
        };
        let spectrum = request.wants_gaps.then(|| Spectrum::of(&chain));
        let gap = spectrum.and_then(|spectrum| spectrum.trusted_gap());
        Some(Running { n, gap, gauge })
    }

    fn running_cell(&self) -> Option<Cell> {
        let &Running { n, gap, ref gauge } = self.running.as_ref()?;
        let reading = gauge.reading()?;
        Some(Cell::Known(Swept { n, gap, reading }))
    }

    fn sweep(&self) -> Sweep {
        Sweep {
            values: self.request.across.values.clone(),
            cells: self.cells.clone(),
            is_rough: self.is_rough,
        }
    }

    fn refinement(&self) -> Refinement {
        let (request, grid) = (&self.request, &self.request.across);
        let mut refiner = Refiner::new(grid.range, grid.dial.is_whole(), &grid.values);
        refiner.watch(&self.expected_steps);
        let spacing = match request.has_log_risks() {
            true => Spacing::Log,
            false => Spacing::Linear,
        };
        let (gaps, known) = (self.sweep().gaps(), self.cells.iter().map(Cell::known));
        let samples = known
            .map(|swept| swept.map_or(Vec::new(), Swept::heights))
            .collect_vec();
        for curve in 0..samples.iter().map(Vec::len).max().unwrap_or(0) {
            let height = |heights: &Vec<f64>| heights.get(curve).copied().unwrap_or(f64::NAN);
            let heights = samples.iter().map(height).collect_vec();
            if request.wants_gaps {
                // The chart chooses its axis by the gaps that are found.
                for across in [Spacing::Linear, Spacing::Log] {
                    refiner.add_parametric_curve((&gaps, across), (&heights, spacing));
                }
            } else {
                refiner.add_curve(&heights, spacing);
            }
        }
        if request.wants_gaps {
            // Where the gap turns back, the samples on either side may all but coincide.
            refiner.add_curve(&gaps, Spacing::Linear);
        }
        refiner.next(request.first.setup.chain.most_samples())
    }

    fn add_points(&mut self, added: &[f64]) {
        let values = &mut self.request.across.values;
        let place = |values: &[f64], value| values.partition_point(|&other| other < value);
        for &value in added {
            let point = place(values, value);
            values.insert(point, value);
            self.cells.insert(point, Cell::Pending);
            self.expected_steps.insert(point, Vec::new());
        }
        self.pending = added
            .iter()
            .rev()
            .map(|&value| place(values, value))
            .collect();
    }
}

fn expected_steps(chain: &Chain, n: u64) -> Vec<f64> {
    let expected = |probability: &f64| (probability * n as f64).max(LEAST_EXPECTED_STEPS);
    chain.rows().flatten().map(expected).collect()
}

impl Job for SweepJob {
    const URGENCY: Urgency = Urgency::Curve;
    type Request = SweepRequest;
    type Output = Sweep;

    fn start(request: SweepRequest, _: Option<Self>) -> Self {
        Self::new(request, false)
    }

    fn output(&self) -> Option<Sweep> {
        let mut sweep = self.sweep();
        if let Some((&point, cell)) = self.pending.last().zip(self.running_cell()) {
            sweep.cells[point] = cell;
        }
        let has_any = sweep.cells.iter().any(|cell| cell.known().is_some());
        has_any.then_some(sweep)
    }
}

impl Incremental for SweepJob {
    fn advance(&mut self) {
        let Some(&point) = self.pending.last() else {
            return;
        };
        self.running = self.running.take().or_else(|| self.begin(point));
        if let Some(running) = &mut self.running {
            running.gauge.advance();
        }
        if self
            .running
            .as_ref()
            .is_none_or(|running| running.gauge.is_done())
        {
            self.cells[point] = self.running_cell().unwrap_or(Cell::Hole);
            self.running = None;
            self.pending.pop();
        }
        if self.pending.is_empty() && self.is_exact_curve() {
            match self.refinement() {
                Refinement::Sample(values) => self.add_points(&values),
                Refinement::Finished => {}
                Refinement::Rough => self.is_rough = true,
            }
        }
    }

    fn is_done(&self) -> bool {
        self.pending.is_empty()
    }
}

/// The same with simulated risks.
pub struct SimulatedSweepJob(SweepJob);

impl SimulatedSweepJob {
    /// Past this, a row of simulations would take minutes.
    pub const MAX_LENGTH: u64 = 1_000_000;
}

impl Job for SimulatedSweepJob {
    const URGENCY: Urgency = Urgency::Background;
    type Request = SweepRequest;
    type Output = Sweep;

    fn start(request: SweepRequest, _: Option<Self>) -> Self {
        Self(SweepJob::new(request, true))
    }

    fn output(&self) -> Option<Sweep> {
        self.0.output()
    }
}

impl Incremental for SimulatedSweepJob {
    fn advance(&mut self) {
        self.0.advance();
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }
}
