//! Every exact readout of the chain at the chosen n.

use markov_risk::Incremental;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::chain::structure::{Classes, stationary_distribution};
use markov_risk::chain::{Chain, Evaluated, Problem};
use markov_risk::risk::Risk;
use markov_risk::risk::exact::ExactRisks;
use serde::{Deserialize, Serialize};

use crate::job::{Job, Setup, Urgency};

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
            let risks = ExactRisks::new(&chain, n, &setup.estimators(n));
            let analysis = earlier
                .filter(|earlier| earlier.chain == chain)
                .unwrap_or_else(|| Analysis {
                    notices: Vec::new(),
                    stationary: stationary_distribution(&chain),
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

impl Incremental for AnalysisJob {
    fn advance(&mut self) {
        if let Ok((_, risks)) = &mut self.state {
            risks.advance();
        }
    }

    fn is_done(&self) -> bool {
        self.state.iter().all(|(_, risks)| risks.is_done())
    }
}
