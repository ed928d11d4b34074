//! How to read each figure. These sentences hold at any n and γ₀; the computed one is the panel's.

use yew::prelude::*;

use crate::scenario::{MinimaxFigure, MinimaxSettings};
use crate::ui::widgets::{RISK, term};

const LOWER_BOUND: &str = "The risk of the best estimator for a chain drawn at random from a known prior. On some chain of that prior, any estimator does at least this badly. Past two states that risk is mostly a mean over seeded draws from the prior, less three standard errors.";
const UPPER_BOUND: &str = "One estimator’s risk on the worst chain that a search found. A worse chain may exist, so this is evidence and no proof.";
const SPECTRAL_GAP: &str = "One minus the largest modulus among the eigenvalues other than 1. The smaller it is, the longer the chain remembers its start.";
const PARAMETRIC: &str = "Each free parameter adds ½ to n × risk. Two states have 2 of them, independent draws on three symbols 2, and three states 6, or 5 if the chain must be reversible.";
const ORDER: &str = "How many of the latest states the next one depends on.";

pub fn explanation(settings: &MinimaxSettings) -> Html {
    let reading = match settings.figure {
        _ if settings.shows_constructions() => html! {
            "The dotted curves are the paper’s constructions. They prove the rates, and their constants are loose: where two of them cross means nothing."
        },
        MinimaxFigure::Length if settings.divides => html! { <>
            { "Three states have more parameters to learn, so each risk is divided by its " }{ term(PARAMETRIC, "parametric rate") }
            { ". What is left is the price of memory." }
        </> },
        MinimaxFigure::Length => html! {
            "Three states are never easier than two (Lemma 19). Without a spectral gap they are also slower to learn: a path may just have entered two states whose transitions it has never seen."
        },
        MinimaxFigure::Prior => html! {
            "The discs are the least favourable prior found, with weights by area. Colour is the exact risk of the minimax rule found. Click a chain to open it in Explore."
        },
        MinimaxFigure::AssumedGap => html! { <>
            { "Only reversible chains whose " }{ term(SPECTRAL_GAP, "spectral gap") }
            { " is at least γ₀ are allowed. That class widens to the right, so its minimax risk never falls." }
        </> },
        MinimaxFigure::Order => html! { <>
            { "Both bands are for two symbols. At " }{ term(ORDER, "order") }
            { " 2 there is room for transitions that a path has only just met, as with three states (Theorem 5)." }
        </> },
        MinimaxFigure::States => html! {
            "Theorem 1 gives a rate and no constant, so only the slope of its shape guide means anything. On many states no search is made, and the upper bound is a looser, proved one."
        },
    };
    html! {
        <div class="minimax-explanation">
            <p class="hint">
                { "How well can any estimator do on its worst chain? That least worst " }{ term(RISK, "risk") }
                { " is the minimax risk. It lies between a " }{ term(LOWER_BOUND, "lower bound") }
                { " and an " }{ term(UPPER_BOUND, "upper bound") }{ "." }
            </p>
            <p class="hint">{ reading }</p>
        </div>
    }
}
