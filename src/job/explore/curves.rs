//! Exact risk against n, for the chain re-tuned to each n and for the chain frozen at one.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::AtLength;
use crate::chain::{Chain, MAX_LENGTH};
use crate::estimator::EstimatorKind;
use crate::job::{Job, Urgency};
use crate::math::sort::sort_by;
use crate::risk::Risk;
use crate::risk::exact::ExactRisks;

const DECADES: i32 = MAX_LENGTH.ilog10() as i32;
const STEPS_PER_DECADE: i32 = 4;
/// The first grid to be computed takes every 2⁴-th step.
const COARSEST: u32 = 4;
/// A re-tuned curve is nearly straight past this n.
const RETUNED_BEND: Range<f64> = 0.0..1e4;
/// A frozen curve bends between these multiples of the n that it is frozen at.
const FROZEN_BEND: Range<f64> = 1e-2..1e3;
const EVERYWHERE: Range<f64> = 0.0..f64::INFINITY;

/// Each estimator's risk at one n; all `None` where the formulas are no chain.
pub type RiskPoint = (u64, Vec<Option<Risk>>);

/// Both are in order of n.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    pub retuned: Vec<RiskPoint>,
    /// Empty if the chain does not depend on n.
    pub frozen: Vec<RiskPoint>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Curve {
    Retuned,
    Frozen,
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
    frozen_chain: Option<Chain>,
    /// The next point is last.
    pending: Vec<Wanted>,
    computing: Option<ExactRisks>,
    curves: Curves,
}

impl CurvesJob {
    fn points(&mut self, curve: Curve) -> &mut Vec<RiskPoint> {
        match curve {
            Curve::Retuned => &mut self.curves.retuned,
            Curve::Frozen => &mut self.curves.frozen,
        }
    }

    /// Asks for lengths a constant factor apart that include `anchor`, closer where n/`anchor` is
    /// in `bend`.
    fn want(&mut self, curve: Curve, anchor: u64, bend: Range<f64>) {
        let Some(chain) = &self.frozen_chain else {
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
            Curve::Retuned => &setup.chain.at(n).ok()?.chain,
            Curve::Frozen => self.frozen_chain.as_ref()?,
        };
        let estimators = setup.estimators_where(&|kind| is_drawn(curve, kind));
        Some(ExactRisks::new(chain, n, &estimators))
    }
}

/// The chart draws a mere ceiling for the re-tuned chain alone.
fn is_drawn(curve: Curve, kind: EstimatorKind) -> bool {
    curve == Curve::Retuned || kind.has_exact_risk()
}

impl Job for CurvesJob {
    const URGENCY: Urgency = Urgency::Curve;
    type Request = AtLength;
    type Output = Curves;

    fn start(request: AtLength, previous: Option<Self>) -> Self {
        let (spec, n) = (&request.setup.chain, request.n);
        let is_retuned = spec.depends_on_n();
        let kept = previous.filter(|job| job.request.setup == request.setup);
        let mut job = Self {
            frozen_chain: spec.at(n).ok().map(|evaluated| evaluated.chain),
            request,
            pending: Vec::new(),
            computing: None,
            curves: Curves {
                retuned: kept.map(|job| job.curves.retuned).unwrap_or_default(),
                frozen: Vec::new(),
            },
        };
        if is_retuned {
            job.want(Curve::Retuned, 1, RETUNED_BEND);
            job.want(Curve::Frozen, n, FROZEN_BEND);
        } else {
            job.want(Curve::Retuned, 1, EVERYWHERE);
        }
        sort_by(&mut job.pending, Wanted::cmp);
        job
    }

    fn advance(&mut self) -> bool {
        let Some(&Wanted { curve, n, .. }) = self.pending.last() else {
            return false;
        };
        let mut found = Vec::new();
        if let Some(mut risks) = self.computing.take().or_else(|| self.begin(curve, n)) {
            risks.advance();
            if !risks.is_done() {
                self.computing = Some(risks);
                return true;
            }
            found = risks.risks();
        }
        let risks = (self.request.setup).aligned(found, &|kind| is_drawn(curve, kind));
        let points = self.points(curve);
        points.insert(points.partition_point(|point| point.0 < n), (n, risks));
        self.pending.pop();
        !self.pending.is_empty()
    }

    fn output(&self) -> Option<Curves> {
        self.frozen_chain.as_ref().map(|_| self.curves.clone())
    }
}
