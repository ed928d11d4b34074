//! Links that open the chain behind a point in Explore. Its rates become sliders there.

use markov_risk::chain::{Chain, significant};

use crate::job::gap::{Conditions, LowerBound, Prior};

/// A probability below this many in n steps is written over n, so that the chain depends on n.
const FEW_PER_PATH: f64 = 50.0;
/// Enough to leave a risk as it is, and few enough to turn n × (4/n) back into 4.
const DIGITS: usize = 13;
/// The coin of the member that stands for a whole prior.
const COIN: &str = "p=0.3";

/// A probability as a cell with a letter, and the pair that sets the letter.
fn lettered(letter: char, probability: f64, n: u64) -> (String, String) {
    let per_path = probability * n as f64;
    let (cell, value) = match per_path < FEW_PER_PATH && probability < 0.5 {
        true => (format!("{letter}/n"), per_path),
        false => (letter.to_string(), probability),
    };
    (cell, format!("{letter}={:e}", significant(value, DIGITS)))
}

/// A two-state chain under the hybrid that is given the same assumption.
pub fn two_states(chain: &Chain, at: Conditions) -> String {
    let flips = [chain.row(0)[1], chain.row(1)[0]];
    let (a, set_a) = lettered('a', flips[0], at.n);
    let (b, set_b) = lettered('b', flips[1], at.n);
    let (n, assumption) = (at.n, at.assumed_gap.unwrap_or(0.0));
    format!(
        "matrix=*,{a};{b},*&{set_a}&{set_b}&n={n}&estimators=add-one,hybrid&gamma0={assumption:e}"
    )
}

/// One chain of a lower bound's prior, if the rates make one.
pub fn member(prior: Prior, lower_bound: LowerBound, n: u64) -> Option<String> {
    let (LowerBound::Proved(_, rates) | LowerBound::BreaksAssumption(_, rates)) = lower_bound
    else {
        return None;
    };
    let (a, set_a) = lettered('a', rates.enter, n);
    let (b, set_b) = lettered('b', rates.leave, n);
    let matrix = match prior {
        Prior::ThreeStates => format!("*,0.5{a},0.5{a};{b},*,p(1-{b});{b},p(1-{b}),*"),
        Prior::OrderTwo => format!("*,{a};*,p;{b},*;p,*"),
    };
    Some(format!("matrix={matrix}&{set_a}&{set_b}&{COIN}&n={n}"))
}

/// The chain (44) with inner probabilities drawn from (50).
pub fn sticky(states: usize, n: u64) -> String {
    format!("chain=k-state-sticky&k={states}&n={n}")
}
