//! How to read each figure. Nothing here depends on a setting: the computed sentence is the
//! panel's.

use markov_risk::estimator::EstimatorKind;
use yew::prelude::*;

use crate::scenario::GapFigure;
use crate::ui::widgets::{RISK, aside, term};

const LOWER_BOUND: &str = "The risk of the best estimator for a chain drawn at random from a known family. On some chain of that family, any estimator does at least this badly.";
const UPPER_BOUND: &str = "One estimator’s risk on its worst chain. The best estimator does at least this well on every chain.";
const SPECTRAL_GAP: &str = "One minus the largest modulus among the eigenvalues other than 1. A chain forgets its past in about 1/gap steps.";
const ORDER: &str = "How many of the latest states the next one depends on.";

pub fn explanation(figure: GapFigure) -> Html {
    let formula = |text: &str| html! { <span class="formula">{ text }</span> };
    let lower_bound = html! { <b class="lower-bound">{ term(LOWER_BOUND, "lower bound") }</b> };
    let upper_bound = html! { <b class="upper-bound">{ term(UPPER_BOUND, "upper bound") }</b> };
    let paragraphs = match figure {
        GapFigure::Length => [
            html! { <>
                { "No estimator keeps its " }{ term(RISK, "risk") }{ " under the " }{ lower_bound }
                { " on all three-state chains. Two of their states can hide a coin that a path has only just met, \
                   which costs log\u{a0}n." }
            </> },
            html! { <>
                { "With two states there is nowhere to hide one. The " }
                { term(EstimatorKind::Hybrid.explanation(), "hybrid") }{ " stays under the " }{ upper_bound }
                { " on every chain tried, and pays only log\u{a0}log\u{a0}n." }
            </> },
        ],
        GapFigure::Assumption => [
            html! { <>
                { "Allow only chains whose " }{ term(SPECTRAL_GAP, "spectral gap") }
                { " is at least γ₀. A fixed γ₀ brings the " }{ term(RISK, "risk") }
                { " back to a constant over n (Corollary 4)." }
            </> },
            html! { <>
                { "As the assumption weakens, the three-state " }{ lower_bound }{ " climbs like " }
                { formula("log(1/γ₀)") }{ ", and the two-state " }{ upper_bound }{ " like " }{ formula("log log(1/γ₀)") }
                { " (Theorem 2). Both level off as γ₀ nears 1/n. Where the lower bound dips, its rates are just not the best ones." }
            </> },
        ],
        GapFigure::Order => [
            html! { <>
                { "Keep two symbols, but raise the " }{ term(ORDER, "order") }
                { " to 2. Now the pairs 12 and 22 can hide a coin, and the " }{ lower_bound }
                { " climbs like log n, as it does with three states." }
            </> },
            html! { <>
                { "So the log log n of the " }{ upper_bound }
                { " is special to two states at order 1 (Theorem 5). This figure assumes no spectral gap." }
            </> },
        ],
        GapFigure::States => [
            html! { <>
                { "Beside one sticky state, k states can hide about k²/8 coins, and the " }{ lower_bound }
                { " pays for each. It uses the rates of the paper’s (44), and assumes no spectral gap." }
            </> },
            html! { <>
                { "The " }{ term(EstimatorKind::Cesaro.explanation(), "Cesàro") }{ " estimator stays under the " }
                { upper_bound }{ " on every chain. Theorem 1 gives the shape of both but no constant, so the height of \
                   the dotted guide means nothing." }
            </> },
        ],
    };
    let clickable = match figure {
        GapFigure::States => "the lower bound",
        _ => "a curve",
    };
    html! {
        <div class="gap-explanation">
            for paragraph in paragraphs { <p class="hint">{ paragraph }</p> }
            { aside(&format!("Click {clickable} to open a chain behind it in Explore.")) }
        </div>
    }
}
