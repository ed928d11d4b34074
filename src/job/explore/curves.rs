//! Exact risk against n, for the chain re-tuned to each n and for the chain frozen at one.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::AtLength;
use crate::chain::{Chain, MAX_LENGTH};
use crate::estimator::Estimator;
use crate::job::{Job, Urgency};
use crate::risk::Risk;
use crate::risk::exact::ExactRisks;

const DECADES: i32 = MAX_LENGTH.ilog10() as i32;

/// Each estimator's risk at one n; all `None` where the formulas are no chain.
pub type RiskPoint = (u64, Vec<Option<Risk>>);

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

pub struct CurvesJob {
    request: AtLength,
    frozen_chain: Option<Chain>,
    /// The next point is last.
    pending: Vec<(Curve, u64)>,
    computing: Option<ExactRisks>,
    points: BTreeMap<(Curve, u64), Vec<Option<Risk>>>,
}

/// Lengths a constant factor apart that include `anchor`, each with how coarse a grid it belongs
/// to. Curves bend near `anchor` and at small n, and are nearly straight elsewhere.
fn lengths(anchor: u64, least: u64, rows: usize, bends: impl Fn(f64) -> bool) -> Vec<(u32, u64)> {
    const FINEST: i32 = 4;
    let (fine, coarse) = match rows {
        ..=16 => (1, 2),
        17..=48 => (2, 4),
        _ => (4, 8),
    };
    let steps = (-DECADES * FINEST..=DECADES * FINEST).filter_map(|step| {
        let n = (anchor as f64 * 10f64.powf(f64::from(step) / f64::from(FINEST))).round();
        let wanted = step % if bends(n) { fine } else { coarse } == 0;
        (wanted && (least..=MAX_LENGTH).contains(&(n as u64)))
            .then_some((step.trailing_zeros().min(4), n as u64))
    });
    [(4, least), (4, MAX_LENGTH)]
        .into_iter()
        .chain(steps)
        .collect()
}

impl CurvesJob {
    fn curve(&self, curve: Curve) -> Vec<RiskPoint> {
        let points = self.points.range((curve, 0)..=(curve, MAX_LENGTH));
        points.map(|(&(_, n), risks)| (n, risks.clone())).collect()
    }

    /// Cesàro has only a ceiling, which the chart draws for the re-tuned chain alone.
    fn estimators(&self, curve: Curve) -> Vec<Estimator> {
        let drawn =
            |estimator: &Estimator| curve == Curve::Retuned || *estimator != Estimator::Cesaro;
        self.request
            .setup
            .estimators
            .iter()
            .copied()
            .filter(drawn)
            .collect()
    }

    fn begin(&self, curve: Curve, n: u64) -> Option<ExactRisks> {
        let chain = match curve {
            Curve::Retuned => &self.request.setup.chain.at(n).ok()?.chain,
            Curve::Frozen => self.frozen_chain.as_ref()?,
        };
        Some(ExactRisks::new(chain, n, &self.estimators(curve)))
    }
}

impl Job for CurvesJob {
    const URGENCY: Urgency = Urgency::Curve;
    type Request = AtLength;
    type Output = Curves;

    fn start(request: AtLength, previous: Option<Self>) -> Self {
        let spec = &request.setup.chain;
        let chain = spec.at(request.n).ok().map(|evaluated| evaluated.chain);
        let mut points = previous
            .filter(|job| job.request.setup == request.setup)
            .map(|job| job.points)
            .unwrap_or_default();
        points.retain(|(curve, _), _| *curve == Curve::Retuned);

        let mut wanted = Vec::new();
        if let Some(chain) = &chain {
            let (least, rows, n) = (chain.min_length(), chain.contexts(), request.n);
            let of = |curve| move |(coarseness, n)| (coarseness, curve, n);
            let fixed = !spec.depends_on_n();
            wanted.extend(
                lengths(1, least, rows, |length| fixed || length < 1e4)
                    .into_iter()
                    .map(of(Curve::Retuned)),
            );
            if !fixed {
                let near = |length: f64| (1e-2..1e3).contains(&(length / n as f64));
                wanted.extend(
                    lengths(n, least, rows, near)
                        .into_iter()
                        .map(of(Curve::Frozen)),
                );
            }
        }
        let coarse_last = wanted
            .into_iter()
            .sorted()
            .map(|(_, curve, n)| (curve, n))
            .unique_by(|&(curve, n)| (curve as u8, n));
        let pending = coarse_last
            .filter(|point| !points.contains_key(point))
            .collect();
        Self {
            request,
            frozen_chain: chain,
            pending,
            computing: None,
            points,
        }
    }

    fn advance(&mut self) -> bool {
        let Some(&(curve, n)) = self.pending.last() else {
            return false;
        };
        let mut computing = self.computing.take().or_else(|| self.begin(curve, n));
        computing.iter_mut().for_each(ExactRisks::advance);
        if computing.as_ref().is_some_and(|risks| !risks.is_done()) {
            self.computing = computing;
            return true;
        }
        let found = self
            .estimators(curve)
            .into_iter()
            .zip(computing.map(|risks| risks.risks()).unwrap_or_default())
            .collect_vec();
        let risk_of = |estimator: &Estimator| found.iter().find(|(known, _)| known == estimator)?.1;
        self.points.insert(
            (curve, n),
            self.request.setup.estimators.iter().map(risk_of).collect(),
        );
        self.pending.pop();
        !self.pending.is_empty()
    }

    fn output(&self) -> Option<Curves> {
        self.frozen_chain.as_ref()?;
        Some(Curves {
            retuned: self.curve(Curve::Retuned),
            frozen: self.curve(Curve::Frozen),
        })
    }
}
