//! A chain's classes, its mixing time and its pseudo spectral gap.

use markov_risk::Incremental;
use markov_risk::chain::Chain;
use markov_risk::chain::mixing::{Mixing, MixingSearch};
use markov_risk::chain::spectrum::{PseudoGap, PseudoGapSearch};
use markov_risk::chain::structure::Classes;
use serde::{Deserialize, Serialize};

use crate::job::{Job, Urgency};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MixingReport {
    pub classes: Classes,
    pub mixing: Mixing,
    /// `None` while it is searched for, and if it is out of an `f64`'s reach.
    pub pseudo_gap: Option<PseudoGap>,
}

pub struct MixingJob {
    classes: Classes,
    mixing: MixingSearch,
    pseudo_gap: PseudoGapSearch,
}

impl Job for MixingJob {
    const URGENCY: Urgency = Urgency::Curve;
    type Request = Chain;
    type Output = MixingReport;

    fn start(chain: Chain, _: Option<Self>) -> Self {
        Self {
            classes: Classes::of(&chain),
            mixing: MixingSearch::new(&chain),
            pseudo_gap: PseudoGapSearch::new(&chain),
        }
    }

    fn output(&self) -> Option<MixingReport> {
        Some(MixingReport {
            classes: self.classes.clone(),
            mixing: self.mixing.result()?.clone(),
            pseudo_gap: self
                .pseudo_gap
                .result()
                .filter(|_| self.pseudo_gap.is_done()),
        })
    }
}

impl Incremental for MixingJob {
    fn advance(&mut self) {
        if !self.mixing.is_done() {
            self.mixing.advance();
        } else if !self.pseudo_gap.is_done() {
            self.pseudo_gap.advance();
        }
    }

    fn is_done(&self) -> bool {
        self.mixing.is_done() && self.pseudo_gap.is_done()
    }
}
