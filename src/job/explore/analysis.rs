//! Every exact readout of the chain at the chosen n.

use serde::{Deserialize, Serialize};

use crate::chain::spectrum::Spectrum;
use crate::chain::structure::{Classes, stationary_law};
use crate::chain::{Chain, Evaluated, Problem};
use crate::job::{Job, Setup, Urgency};
use crate::risk::Risk;
use crate::risk::exact::ExactRisks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AtLength {
    pub setup: Setup,
    pub n: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub chain: Chain,
    pub notices: Vec<String>,
    pub stationary: Vec<f64>,
    pub closed_classes: usize,
    pub spectrum: Spectrum,
    pub risks: Vec<Option<Risk>>,
}

pub struct AnalysisJob {
    state: Result<(Analysis, ExactRisks), Vec<Problem>>,
}

impl Job for AnalysisJob {
    const URGENCY: Urgency = Urgency::Readout;
    type Request = AtLength;
    type Output = Result<Analysis, Vec<Problem>>;

    fn start(AtLength { setup, n }: AtLength, previous: Option<Self>) -> Self {
        let earlier = previous
            .and_then(|job| job.state.ok())
            .map(|(analysis, _)| analysis);
        let state = setup.chain.at(n).map(|Evaluated { chain, notices }| {
            let risks = ExactRisks::new(&chain, n, &setup.estimators);
            let analysis = earlier
                .filter(|earlier| earlier.chain == chain)
                .unwrap_or_else(|| Analysis {
                    notices: Vec::new(),
                    stationary: stationary_law(&chain),
                    closed_classes: Classes::of(&chain).closed().count(),
                    spectrum: Spectrum::of(&chain),
                    risks: Vec::new(),
                    chain,
                });
            (
                Analysis {
                    notices,
                    ..analysis
                },
                risks,
            )
        });
        Self { state }
    }

    fn advance(&mut self) -> bool {
        self.state.as_mut().is_ok_and(|(_, risks)| {
            risks.advance();
            !risks.is_done()
        })
    }

    fn output(&self) -> Option<Self::Output> {
        match &self.state {
            Ok((analysis, risks)) => risks.is_done().then(|| {
                Ok(Analysis {
                    risks: risks.risks(),
                    ..analysis.clone()
                })
            }),
            Err(problems) => Some(Err(problems.clone())),
        }
    }
}
