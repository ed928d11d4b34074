//! Exact risk against n, for the chain as it depends on n and for the chain fixed at one n.

use itertools::Itertools;
use markov_risk::Incremental;
use markov_risk::chain::{Chain, MAX_LENGTH};
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::Risk;
use markov_risk::risk::exact::ExactRisks;
use serde::{Deserialize, Serialize};

use super::AtLength;
use crate::job::refine::{Refinement, Refiner, Spacing};
use crate::job::{Job, Urgency};
use crate::scenario::Range;

const DECADES: i32 = MAX_LENGTH.ilog10() as i32;

/// Each estimator's risk at one n; all `None` where the formulas are no chain.
pub type RiskPoint = (u64, Vec<Option<Risk>>);

/// Both are in order of n.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    pub varying: Vec<RiskPoint>,
    /// Empty if the chain does not depend on n.
    pub fixed: Vec<RiskPoint>,
    /// Whether a curve has more detail than its samples could follow.
    pub is_rough: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Curve {
    Varying,
    Fixed,
}

impl Curve {
    /// The chart draws a mere upper bound only for the chain that depends on n.
    fn draws(self, kind: EstimatorKind) -> bool {
        self == Self::Varying || kind.has_exact_risk()
    }
}

pub struct CurvesJob {
    request: AtLength,
    fixed_chain: Option<Chain>,
    /// The next point is last.
    pending: Vec<(Curve, u64)>,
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

    /// The ends of the axis and the lengths that are whole decades from `anchor`, each with a rank
    /// that is higher on a coarser grid.
    fn first_lengths(&self, anchor: u64) -> Vec<(u32, u64)> {
        let least = self.request.setup.chain.table.order().unwrap_or(1) as u64 + 1;
        let length = |decade: i32| {
            let n = (anchor as f64 * 10f64.powi(decade)).round() as u64;
            (decade.trailing_zeros(), n)
        };
        let inner = (-DECADES..=DECADES).map(length);
        let inner = inner.filter(|&(_, n)| least < n && n < MAX_LENGTH);
        inner
            .chain([(u32::MAX, least), (u32::MAX, MAX_LENGTH)])
            .collect()
    }

    fn begin(&self, curve: Curve, n: u64) -> Option<ExactRisks> {
        let setup = &self.request.setup;
        let chain = match curve {
            Curve::Varying => &setup.chain.at(n).ok()?.chain,
            Curve::Fixed => self.fixed_chain.as_ref()?,
        };
        let estimators = setup.estimators_where(n, |kind| curve.draws(kind));
        Some(ExactRisks::new(chain, n, &estimators))
    }

    /// Asks for the lengths that either choice of axes needs.
    fn refine(&mut self) {
        let setup = &self.request.setup;
        let (estimators, most_samples) = (setup.kinds.len(), setup.chain.most_samples());
        self.curves.is_rough = false;
        for curve in [Curve::Fixed, Curve::Varying] {
            let points = self.points(curve);
            let lengths = points.iter().map(|point| point.0 as f64).collect_vec();
            let mut refiner = Refiner::new(Range::LENGTHS, true, &lengths);
            for index in 0..estimators {
                let nats = |point: &RiskPoint| point.1[index].map_or(f64::NAN, Risk::nats);
                let risks = points.iter().map(nats).collect_vec();
                let scaled = risks.iter().zip(&lengths).map(|(risk, n)| risk * n);
                refiner.add_curve(&scaled.collect_vec(), Spacing::Linear);
                refiner.add_curve(&risks, Spacing::Log);
            }
            match refiner.next(most_samples) {
                Refinement::Sample(lengths) => {
                    (self.pending).extend(lengths.iter().rev().map(|&n| (curve, n as u64)))
                }
                Refinement::Finished => {}
                Refinement::Rough => self.curves.is_rough = true,
            }
        }
    }
}

impl Job for CurvesJob {
    const URGENCY: Urgency = Urgency::Curve;
    type Request = AtLength;
    type Output = Curves;

    fn start(request: AtLength, previous: Option<Self>) -> Self {
        let (spec, n) = (&request.setup.chain, request.n);
        let mut anchors = vec![(Curve::Varying, 1)];
        anchors.extend(spec.depends_on_n().then_some((Curve::Fixed, n)));
        let kept = previous.filter(|job| job.request.setup == request.setup);
        let mut job = Self {
            fixed_chain: spec.at(n).ok().map(|evaluated| evaluated.chain),
            request,
            pending: Vec::new(),
            computing: None,
            curves: Curves {
                varying: kept.map(|job| job.curves.varying).unwrap_or_default(),
                ..Curves::default()
            },
        };
        let mut wanted = Vec::new();
        for (curve, anchor) in anchors {
            for (rank, n) in job.first_lengths(anchor) {
                if job.points(curve).iter().all(|point| point.0 != n) {
                    wanted.push((rank, (curve, n)));
                }
            }
        }
        wanted.sort_by_key(|&(rank, _)| rank);
        job.pending = wanted.into_iter().map(|(_, point)| point).collect();
        if job.pending.is_empty() {
            job.refine();
        }
        job
    }

    /// There are curves if the table is a chain at some n, even if not at the chosen one.
    fn output(&self) -> Option<Curves> {
        let mut risks = self.curves.varying.iter().flat_map(|point| &point.1);
        (self.fixed_chain.is_some() || risks.any(Option::is_some)).then(|| self.curves.clone())
    }
}

impl Incremental for CurvesJob {
    fn advance(&mut self) {
        let Some(&(curve, n)) = self.pending.last() else {
            return;
        };
        self.computing = self.computing.take().or_else(|| self.begin(curve, n));
        self.computing.advance();
        if !self.computing.is_done() {
            return;
        }
        let found = self.computing.take().map(|risks| risks.risks());
        let risks =
            (self.request.setup).aligned(found.unwrap_or_default(), |kind| curve.draws(kind));
        let points = self.points(curve);
        points.insert(points.partition_point(|point| point.0 < n), (n, risks));
        self.pending.pop();
        if self.pending.is_empty() {
            self.refine();
        }
    }

    fn is_done(&self) -> bool {
        self.pending.is_empty()
    }
}
