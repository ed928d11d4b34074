//! One measurement at many settings of one slider or two, coarse first.

use std::cmp::Reverse;

use itertools::Itertools;
use markov_risk::Incremental;
use markov_risk::chain::gallery::find;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::estimator::Parameter;
use markov_risk::risk::Risk;
use markov_risk::risk::exact::ExactRisks;
use markov_risk::risk::simulated::Simulation;
use serde::{Deserialize, Serialize};

use super::gauges::{CompressionGauge, Gauge, Reading};
use super::{Compression, Grid};
use crate::job::explore::AtLength;
use crate::job::{Job, Setup, Urgency};
use crate::scenario::{Dial, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepRequest {
    /// The first point, so that moving a swept slider leaves the request as it is.
    pub first: AtLength,
    /// The gallery's key, for a sweep of k.
    pub family: Option<String>,
    pub across: Grid,
    pub up: Option<Grid>,
    pub wants_gaps: bool,
    /// In place of the estimators' exact risks.
    pub wants_compression: bool,
    /// For simulated points.
    pub seed: u64,
}

impl SweepRequest {
    pub fn new(scenario: &Scenario, setup: Setup, across: Grid, up: Option<Grid>) -> Self {
        let mut request = Self {
            first: AtLength {
                setup,
                n: scenario.n,
            },
            family: scenario.gallery_key.map(String::from),
            across,
            up,
            wants_gaps: false,
            wants_compression: false,
            seed: 0,
        };
        request.first = request.at(0);
        request
    }

    fn len(&self) -> usize {
        self.across.values.len() * self.up.as_ref().map_or(1, |up| up.values.len())
    }

    /// Each grid with a point's place in it. Points are numbered across, then up.
    fn places(&self, point: usize) -> Vec<(&Grid, usize)> {
        let columns = self.across.values.len();
        let mut places = vec![(&self.across, point % columns)];
        places.extend(self.up.as_ref().map(|up| (up, point / columns)));
        places
    }

    fn at(&self, point: usize) -> AtLength {
        let mut at = self.first.clone();
        for (grid, index) in self.places(point) {
            self.turn(&mut at, grid.dial, grid.values[index]);
        }
        at
    }

    fn turn(&self, AtLength { setup, n }: &mut AtLength, dial: Dial, value: f64) {
        match dial {
            Dial::Letter(letter) => setup.chain.letters.insert(letter, value),
            Dial::Length => *n = value as u64,
            Dial::States => {
                if let Some(family) = self.family.as_deref().and_then(find) {
                    setup.chain.table = family.table(value as usize).into();
                }
            }
            Dial::Smoothing => setup.parameters.set(Parameter::Smoothing, value),
            Dial::AssumedGap => setup.parameters.set(Parameter::AssumedGap, value),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swept {
    pub n: u64,
    /// γ*, if it was asked for and can be trusted.
    pub gap: Option<f64>,
    reading: Reading,
}

impl Swept {
    /// Of the request's estimator at `index`.
    pub fn risk(&self, index: usize) -> Option<Risk> {
        match &self.reading {
            Reading::Risks(risks) => risks[index],
            Reading::Compression(_) => None,
        }
    }

    pub fn compression(&self) -> Option<Compression> {
        match self.reading {
            Reading::Risks(_) => None,
            Reading::Compression(compression) => Some(compression),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Pending,
    /// The formulas are no chain here, or it cannot be measured.
    Hole,
    Known(Swept),
}

impl Cell {
    pub fn known(&self) -> Option<&Swept> {
        match self {
            Self::Known(swept) => Some(swept),
            _ => None,
        }
    }

    pub fn is_pending(&self) -> bool {
        matches!(self, Self::Pending)
    }
}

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
            request,
        }
    }

    fn begin(&self, point: usize) -> Option<Running> {
        let request = &self.request;
        let AtLength { setup, n } = request.at(point);
        let chain = setup.chain.at(n).ok()?.chain;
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
}

impl Job for SweepJob {
    const URGENCY: Urgency = Urgency::Curve;
    type Request = SweepRequest;
    type Output = Vec<Cell>;

    fn start(request: SweepRequest, _: Option<Self>) -> Self {
        Self::new(request, false)
    }

    fn output(&self) -> Option<Vec<Cell>> {
        let mut cells = self.cells.clone();
        if let Some((&point, cell)) = self.pending.last().zip(self.running_cell()) {
            cells[point] = cell;
        }
        let has_any = cells.iter().any(|cell| cell.known().is_some());
        has_any.then_some(cells)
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
    type Output = Vec<Cell>;

    fn start(request: SweepRequest, _: Option<Self>) -> Self {
        Self(SweepJob::new(request, true))
    }

    fn output(&self) -> Option<Vec<Cell>> {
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
