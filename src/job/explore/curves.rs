//! Exact risk against n, for the chain as it depends on n and for the chain fixed at one n.

use std::ops::Range;

use markov_risk::Incremental;
use markov_risk::chain::{Chain, MAX_LENGTH};
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::Risk;
use markov_risk::risk::exact::ExactRisks;
use serde::{Deserialize, Serialize};

use super::AtLength;
use crate::job::{Job, Urgency};

const DECADES: i32 = MAX_LENGTH.ilog10() as i32;
const STEPS_PER_DECADE: i32 = 4;
/// The first grid to be computed takes every 2⁴-th step.
const COARSEST: u32 = 4;
/// The curve of a chain that depends on n is nearly straight past this n.
const VARYING_BEND: Range<f64> = 0.0..1e4;
/// A fixed curve bends between these multiples of the n that it is fixed at.
const FIXED_BEND: Range<f64> = 1e-2..1e3;
const EVERYWHERE: Range<f64> = 0.0..f64::INFINITY;

/// Each estimator's risk at one n; all `None` where the formulas are no chain.
pub type RiskPoint = (u64, Vec<Option<Risk>>);

/// Both are in order of n.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    pub varying: Vec<RiskPoint>,
    /// Empty if the chain does not depend on n.
    pub fixed: Vec<RiskPoint>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Curve {
    Varying,
    Fixed,
}

/// Points of coarser grids sort later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wanted {
    coarseness: u32,
    curve: Curve,
    n: u64,
}

pub struct CurvesJob {
    request: AtLength,
    fixed_chain: Option<Chain>,
    /// The next point is last.
    pending: Vec<Wanted>,
    computing: Option<ExactRisks>,
    curves: Curves,
}

impl CurvesJob {
    fn points(&mut self, curve: Curve) -> &mut Vec<RiskPoint> {
        match curve {
            Curve::Varying => &mut self.curves.varying,
            Curve::Fixed => &mut self.curves.fixed,
        }
    }

    /// Asks for lengths a constant factor apart that include `anchor`, closer where n/`anchor` is
    /// in `bend`.
    fn want(&mut self, curve: Curve, anchor: u64, bend: Range<f64>) {
        let Some(chain) = &self.fixed_chain else {
            return;
        };
        let least = chain.min_length();
        let fine = match chain.contexts() {
            ..=16 => 1,
            17..=48 => 2,
            _ => 4,
        };
        let mut lengths = vec![(COARSEST, least), (COARSEST, MAX_LENGTH)];
        for step in -DECADES * STEPS_PER_DECADE..=DECADES * STEPS_PER_DECADE {
            let factor = 10f64.powf(f64::from(step) / f64::from(STEPS_PER_DECADE));
            let n = (anchor as f64 * factor).round() as u64;
            let stride = if bend.contains(&factor) {
                fine
            } else {
                2 * fine
            };
            if step % stride == 0 && least < n && n < MAX_LENGTH {
                lengths.push((step.trailing_zeros().min(COARSEST), n));
            }
        }
        // The shortest lengths can round to the same one.
        lengths.dedup_by_key(|length| length.1);
        for (coarseness, n) in lengths {
            if self.points(curve).iter().all(|point| point.0 != n) {
                self.pending.push(Wanted {
                    coarseness,
                    curve,
                    n,
                });
            }
        }
    }

    fn begin(&self, curve: Curve, n: u64) -> Option<ExactRisks> {
        let setup = &self.request.setup;
        let chain = match curve {
            Curve::Varying => &setup.chain.at(n).ok()?.chain,
            Curve::Fixed => self.fixed_chain.as_ref()?,
        };
        let estimators = setup.estimators_where(n, |kind| is_drawn(curve, kind));
        Some(ExactRisks::new(chain, n, &estimators))
    }
}

/// The chart draws a mere upper bound only for the chain that depends on n.
fn is_drawn(curve: Curve, kind: EstimatorKind) -> bool {
    curve == Curve::Varying || kind.has_exact_risk()
}

impl Job for CurvesJob {
    const URGENCY: Urgency = Urgency::Curve;
    type Request = AtLength;
    type Output = Curves;

    fn start(request: AtLength, previous: Option<Self>) -> Self {
        let (spec, n) = (&request.setup.chain, request.n);
        let is_varying = spec.depends_on_n();
        let kept = previous.filter(|job| job.request.setup == request.setup);
        let mut job = Self {
            fixed_chain: spec.at(n).ok().map(|evaluated| evaluated.chain),
            request,
            pending: Vec::new(),
            computing: None,
            curves: Curves {
                varying: kept.map(|job| job.curves.varying).unwrap_or_default(),
                fixed: Vec::new(),
            },
        };
        if is_varying {
            job.want(Curve::Varying, 1, VARYING_BEND);
            job.want(Curve::Fixed, n, FIXED_BEND);
        } else {
            job.want(Curve::Varying, 1, EVERYWHERE);
        }
        job.pending.sort();
        job
    }

    fn output(&self) -> Option<Curves> {
        self.fixed_chain.as_ref().map(|_| self.curves.clone())
    }
}

impl Incremental for CurvesJob {
    fn advance(&mut self) {
        let Some(&Wanted { curve, n, .. }) = self.pending.last() else {
            return;
        };
        let mut found = Vec::new();
        if let Some(mut risks) = self.computing.take().or_else(|| self.begin(curve, n)) {
            risks.advance();
            if !risks.is_done() {
                self.computing = Some(risks);
                return;
            }
            found = risks.risks();
        }
        let risks = (self.request.setup).aligned(found, |kind| is_drawn(curve, kind));
        let points = self.points(curve);
        points.insert(points.partition_point(|point| point.0 < n), (n, risks));
        self.pending.pop();
    }

    fn is_done(&self) -> bool {
        self.pending.is_empty()
    }
}
