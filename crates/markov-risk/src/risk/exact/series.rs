//! Add-c's risk as a coefficient of its generating function in the number N of transitions.
//!
//! Tilting one entry or one row of M is a change of rank one, so under the generating function each
//! count is geometric:
//!
//! ```text
//! Σ_N Risk_N·w^N = Σ_i (μR(w))_i · (the loss on row i, with counts of means u_ij(w))
//! ```

use std::ops::RangeInclusive;

use num_complex::Complex64;

use super::peaks::peaks;
use super::resolvent::Resolvents;
use super::row_loss::{Smoothing, row_losses};
use crate::Incremental;
use crate::chain::{Chain, MAX_LENGTH, Start};
use crate::math::coefficient::{Coefficient, Extraction, Lattice, Point, Value};

/// A value is given only if its estimated error is below this share of it.
pub const TRUSTED_ERROR: f64 = 3e-7;
/// The multiplications in one call of `advance`: about 2 ms.
const PIECE_WORK: usize = 1_000_000;
/// What one entry's logarithms and tables cost, in multiplications.
const ENTRY_WORK: usize = 150;

/// Which part of add-c's risk is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// The risk after N transitions.
    Whole,
    /// Its share from the paths that end in this context.
    EndingIn(usize),
    /// The sum of the risks after 0, …, N transitions.
    SumThrough,
    /// The sum of the risks after 0, …, N − 1 transitions.
    SumBefore,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Series {
    pub smoothing: f64,
    pub part: Part,
}

/// Several series of one chain, which share each resolvent.
#[derive(Clone, Debug)]
pub struct AddCRisks {
    resolvents: Resolvents,
    transitions: u64,
    peaks: Vec<RangeInclusive<u64>>,
    found: Vec<(Series, Coefficient)>,
    pass: Option<Pass>,
}

/// One trip round the circle.
#[derive(Clone, Debug)]
struct Pass {
    lattice: Lattice,
    rules: Vec<Smoothing>,
    /// Each with its place in `rules`.
    series: Vec<(Series, usize)>,
    extraction: Extraction,
}

/// N = n − m, if n is a length that the chain can have.
pub fn transitions(chain: &Chain, n: u64) -> Option<u64> {
    let lengths = chain.min_length()..=MAX_LENGTH;
    lengths.contains(&n).then(|| n - chain.order() as u64)
}

/// The value, if it is positive and good to six digits.
pub fn trusted(coefficient: Coefficient) -> Option<f64> {
    (coefficient.error < TRUSTED_ERROR * coefficient.value).then_some(coefficient.value)
}

impl AddCRisks {
    pub fn new(chain: &Chain, n: u64, series: &[Series]) -> Option<Self> {
        let transitions = transitions(chain, n)?;
        let mut risks = Self {
            resolvents: Resolvents::new(chain, transitions),
            transitions,
            peaks: peaks(chain, transitions)?,
            found: Vec::new(),
            pass: None,
        };
        // Until it has had time to meet every row, a fixed start can have a risk far below its
        // later ones, which the coarse lattice would let in.
        let is_early = chain.start() != Start::Stationary && transitions <= chain.contexts() as u64;
        risks.begin(
            series,
            if is_early {
                Lattice::Fine
            } else {
                Lattice::Coarse
            },
        );
        Some(risks)
    }

    pub fn start_distribution(&self) -> &[f64] {
        self.resolvents.start_distribution()
    }

    /// `None` until it is found.
    pub fn coefficient(&self, wanted: Series) -> Option<Coefficient> {
        let (_, coefficient) = self.found.iter().find(|(series, _)| *series == wanted)?;
        Some(*coefficient)
    }

    fn begin(&mut self, wanted: &[Series], lattice: Lattice) {
        let states = self.resolvents.chain().states();
        let (mut rules, mut series) = (Vec::new(), Vec::<(Series, usize)>::new());
        for &new in wanted {
            let alike = series
                .iter()
                .find(|(old, _)| old.smoothing == new.smoothing);
            let rule = alike.map_or(rules.len(), |&(_, rule)| rule);
            if rule == rules.len() {
                rules.push(Smoothing::new(new.smoothing, states));
            }
            series.push((new, rule));
        }
        self.pass = (!wanted.is_empty()).then(|| Pass {
            lattice,
            rules,
            series,
            extraction: Extraction::new(self.transitions, wanted.len(), lattice, &self.peaks),
        });
    }

    /// Keeps a pass's results, and goes round again, finely, for those with too few digits.
    fn collect(&mut self, pass: &Pass) {
        let mut doubtful = Vec::new();
        for (&(series, _), coefficient) in pass.series.iter().zip(pass.extraction.coefficients()) {
            let is_final = pass.lattice == Lattice::Fine || coefficient.error == 0.0;
            if is_final || trusted(coefficient).is_some() {
                self.found.push((series, coefficient));
            } else {
                doubtful.push(series);
            }
        }
        self.begin(&doubtful, Lattice::Fine);
    }
}

impl Incremental for AddCRisks {
    fn advance(&mut self) {
        let chain = self.resolvents.chain();
        let point_work = chain.contexts().pow(3) + ENTRY_WORK * chain.contexts() * chain.states();
        for _ in 0..PIECE_WORK.div_ceil(point_work) {
            let Some(pass) = &mut self.pass else { return };
            pass.extraction.take_point(|point, values| {
                evaluate(&self.resolvents, &pass.rules, &pass.series, point, values);
            });
            if let Some(pass) = self.pass.take_if(|pass| pass.extraction.is_done()) {
                self.collect(&pass);
            }
        }
    }

    fn is_done(&self) -> bool {
        self.pass.is_none()
    }
}

fn evaluate(
    resolvents: &Resolvents,
    rules: &[Smoothing],
    series: &[(Series, usize)],
    point: Point,
    values: &mut [Value],
) {
    let chain = resolvents.chain();
    let resolvent = resolvents.at(point);
    let mut losses = vec![Value::default(); rules.len()];
    for (context, &weight) in resolvent.last_context.iter().enumerate() {
        if weight == Complex64::ZERO {
            continue;
        }
        let means = resolvent.mean_counts(context);
        row_losses(chain.row(context), &means, rules, &mut losses);
        for (value, &(series, rule)) in values.iter_mut().zip(series) {
            if !matches!(series.part, Part::EndingIn(other) if other != context) {
                *value += losses[rule] * weight;
            }
        }
    }
    for (value, (series, _)) in values.iter_mut().zip(series) {
        if let Part::SumThrough | Part::SumBefore = series.part {
            let (w, complement) = point.with_complement();
            let delay = if series.part == Part::SumBefore {
                w
            } else {
                Complex64::ONE
            };
            *value = *value * (delay / complement);
        }
    }
}
