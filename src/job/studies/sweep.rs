//! One measurement at many settings of one slider or two, coarse first.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::chain::Chain;
use crate::chain::gallery::find;
use crate::chain::spectrum::Spectrum;
use crate::estimator::Estimator;
use crate::job::explore::AtLength;
use crate::job::{Job, Setup, Urgency};
use crate::scenario::{Dial, Range, Scenario};

/// A heat map has a whole column of chains at each size, so it stops at this many states.
const MOST_MAPPED_STATES: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Curve,
    /// One side of a heat map.
    Map,
    /// Points that each take a simulation.
    Dots,
}

/// The values that one slider takes, in rising order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub dial: Dial,
    pub range: Range,
    pub values: Vec<f64>,
}

impl Grid {
    pub fn new(scenario: &Scenario, dial: Dial, detail: Detail) -> Self {
        let mut range = dial.range(scenario);
        if (dial, detail) == (Dial::States, Detail::Map) {
            range.high = range.high.min(MOST_MAPPED_STATES);
        }
        let rows = match dial {
            Dial::States => range.high as usize,
            _ => scenario.table.cells.len(),
        };
        let steps: f64 = match (detail, rows) {
            (Detail::Curve, ..=8) => 80.0,
            (Detail::Curve, ..=24) | (Detail::Map, ..=4) => 40.0,
            (Detail::Curve, _) | (Detail::Map, ..=12) => 20.0,
            _ => 10.0,
        };
        // Lengths count from 1, and log grids have whole steps to a decade, so that powers of ten
        // are among the values.
        let low = if dial == Dial::Length { 1.0 } else { range.low };
        let decades = (range.high.log10() - low.log10()).round();
        let steps = match range.log && (1.0..=2.0 * steps).contains(&decades) {
            true => decades * (steps / decades).round(),
            false => steps,
        };
        let values = Range { low, ..range }
            .spread(steps as usize + 1)
            .map(|value| {
                if dial.is_whole() {
                    value.round()
                } else {
                    value
                }
            })
            .map(|value| value.max(range.low));
        Self {
            dial,
            range,
            values: values.dedup().collect(),
        }
    }

    /// Just these lengths.
    pub fn of_lengths(lengths: &[u64]) -> Self {
        Self {
            dial: Dial::Length,
            range: Range::LENGTHS,
            values: lengths.iter().map(|&n| n as f64).collect(),
        }
    }

    /// Higher for a value that belongs to a coarser grid. Where the work grows with the value, the
    /// small ones go first.
    fn coarseness(&self, index: usize, is_simulated: bool) -> usize {
        const COARSEST: u32 = 3;
        match self.dial {
            dial if is_simulated && dial.is_whole() => 0,
            Dial::States if self.values[index] > MOST_MAPPED_STATES => 0,
            _ if index + 1 == self.values.len() => COARSEST as usize + 1,
            _ => index.trailing_zeros().min(COARSEST) as usize + 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepRequest {
    /// The first point, so that moving a swept slider leaves the request as it is.
    pub first: AtLength,
    /// The gallery's key, for a sweep of k.
    pub family: Option<String>,
    pub across: Grid,
    pub up: Option<Grid>,
    pub wants_gaps: bool,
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
            seed: 0,
        };
        request.first = request.at(0);
        request
    }

    fn len(&self) -> usize {
        self.grids().map(|grid| grid.values.len()).product()
    }

    fn grids(&self) -> impl Iterator<Item = &Grid> {
        [&self.across].into_iter().chain(&self.up)
    }

    /// Points are numbered across, then up.
    fn at(&self, point: usize) -> AtLength {
        let mut at = self.first.clone();
        let columns = self.across.values.len();
        for (grid, index) in self.grids().zip([point % columns, point / columns]) {
            self.turn(&mut at, grid.dial, grid.values[index]);
        }
        at
    }

    fn turn(&self, AtLength { setup, n }: &mut AtLength, dial: Dial, value: f64) {
        match dial {
            Dial::Letter(letter) => setup.chain.letters.extend([(letter, value)]),
            Dial::Length => *n = value as u64,
            Dial::States => {
                if let Some(family) = self.family.as_deref().and_then(find) {
                    setup.chain.table = family.table(value as usize).into();
                }
            }
            Dial::Smoothing | Dial::PromisedGap => {
                for (kind, estimator) in setup.kinds.iter().zip(&mut setup.estimators) {
                    if dial.estimator() == Some(*kind) {
                        *estimator = kind.with(value, Some(value));
                    }
                }
            }
        }
    }
}

/// What a sweep measures at each point.
pub trait Gauge: Sized + 'static {
    const URGENCY: Urgency;
    type Reading: Clone + Serialize + DeserializeOwned;

    fn begin(chain: &Chain, n: u64, estimators: &[Estimator], seed: u64) -> Option<Self>;

    /// Does a few milliseconds of work, and says whether more remains.
    fn advance(&mut self) -> bool;

    fn reading(&self) -> Option<Self::Reading>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swept<Reading> {
    pub n: u64,
    /// γ*, if it was asked for and can be trusted.
    pub gap: Option<f64>,
    pub reading: Reading,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell<Reading> {
    Pending,
    /// The formulas are no chain here, or the gauge cannot measure it.
    Hole,
    Known(Swept<Reading>),
}

impl<Reading> Cell<Reading> {
    pub fn known(&self) -> Option<&Swept<Reading>> {
        match self {
            Self::Known(swept) => Some(swept),
            _ => None,
        }
    }

    pub fn is_pending(&self) -> bool {
        matches!(self, Self::Pending)
    }
}

pub struct SweepJob<G: Gauge> {
    request: SweepRequest,
    /// The next point is last.
    pending: Vec<usize>,
    /// The gauge at that point.
    running: Option<Swept<G>>,
    cells: Vec<Cell<G::Reading>>,
}

impl<G: Gauge> SweepJob<G> {
    fn begin(&self, point: usize) -> Option<Swept<G>> {
        let AtLength { setup, n } = self.request.at(point);
        let chain = setup.chain.at(n).ok()?.chain;
        let reading = G::begin(&chain, n, &setup.estimators, self.request.seed)?;
        let spectrum = self.request.wants_gaps.then(|| Spectrum::of(&chain));
        let gap = spectrum.and_then(|spectrum| spectrum.trusted_gap());
        Some(Swept { n, gap, reading })
    }

    fn running_cell(&self) -> Option<Cell<G::Reading>> {
        let Swept { n, gap, reading } = self.running.as_ref()?;
        Some(Cell::Known(Swept {
            n: *n,
            gap: *gap,
            reading: reading.reading()?,
        }))
    }
}

impl<G: Gauge> Job for SweepJob<G> {
    const URGENCY: Urgency = G::URGENCY;
    type Request = SweepRequest;
    type Output = Vec<Cell<G::Reading>>;

    fn start(request: SweepRequest, _: Option<Self>) -> Self {
        let levels = |grid: &Grid| {
            (0..grid.values.len())
                .map(|index| grid.coarseness(index, !G::URGENCY.is_exact()))
                .collect_vec()
        };
        let up = request.up.as_ref().map_or(vec![usize::MAX], levels);
        let levels = iproduct!(up, levels(&request.across)).map(|(up, across)| up.min(across));
        let levels = levels.collect_vec();
        let pending =
            (0..request.len()).sorted_unstable_by_key(|&point| (levels[point], Reverse(point)));
        Self {
            pending: pending.collect(),
            running: None,
            cells: vec![Cell::Pending; request.len()],
            request,
        }
    }

    fn advance(&mut self) -> bool {
        let Some(&point) = self.pending.last() else {
            return false;
        };
        self.running = self.running.take().or_else(|| self.begin(point));
        if !(self.running.as_mut()).is_some_and(|running| running.reading.advance()) {
            self.cells[point] = self.running_cell().unwrap_or(Cell::Hole);
            self.running = None;
            self.pending.pop();
        }
        !self.pending.is_empty()
    }

    fn output(&self) -> Option<Self::Output> {
        let mut cells = self.cells.clone();
        if let Some((&point, cell)) = self.pending.last().zip(self.running_cell()) {
            cells[point] = cell;
        }
        cells
            .iter()
            .any(|cell| cell.known().is_some())
            .then_some(cells)
    }
}
