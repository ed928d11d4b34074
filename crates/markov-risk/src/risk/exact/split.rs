//! The exact risk, split by the context that the path ends in.

use std::iter::repeat;

use super::plan::Plan;
use super::series::{AddCRisks, Part, Series, TRUSTED_ERROR};
use crate::Incremental;
use crate::chain::Chain;
use crate::estimator::Estimator;

/// A share of the risk this small is below what the method resolves, and is given as 0.
const RESOLUTION: f64 = 1e-8;

/// E[loss · 1{the last context is i}] for each i. The parts add up to the risk.
#[derive(Clone, Debug)]
pub struct RiskSplit {
    add_c: AddCRisks,
    parts: Vec<(Series, f64)>,
}

impl RiskSplit {
    /// `None` unless the estimator has an exact risk here that is neither 0 nor infinite.
    pub fn new(chain: &Chain, n: u64, estimator: Estimator) -> Option<Self> {
        let Plan::AddC {
            series,
            corrections,
        } = Plan::new(chain, n, estimator)
        else {
            return None;
        };
        let corrections = corrections.into_iter().chain(repeat(0.0));
        let parts = (0..chain.contexts()).map(Part::EndingIn);
        let series: Vec<Series> = parts.map(|part| Series { part, ..series }).collect();
        Some(Self {
            add_c: AddCRisks::new(chain, n, &series)?,
            parts: series.into_iter().zip(corrections).collect(),
        })
    }

    /// In nats, each good to six digits of their sum. `None` until the work is done, or if those
    /// digits cannot be had.
    pub fn by_last_context(&self) -> Option<Vec<f64>> {
        let (mut parts, mut error) = (Vec::new(), 0.0);
        for &(series, correction) in &self.parts {
            let part = self.add_c.coefficient(series)?;
            parts.push(part.value + correction);
            error += part.error;
        }
        let total: f64 = parts.iter().sum();
        let resolved = |part| if part > RESOLUTION * total { part } else { 0.0 };
        (error < TRUSTED_ERROR * total).then(|| parts.into_iter().map(resolved).collect())
    }
}

impl Incremental for RiskSplit {
    fn advance(&mut self) {
        self.add_c.advance();
    }

    fn is_done(&self) -> bool {
        self.add_c.is_done()
    }
}
