//! The controls that matter to the figure on show.

use yew::prelude::*;

use crate::job::minimax::rate_formulas;
use crate::scenario::{Dial, Edit, MinimaxFigure, RateFormulas, key};
use crate::ui::context::Lab;
use crate::ui::widgets::{Field, Slider, term};

const RATES: &str = "The prior’s chains enter two states with one probability and leave them with another. Between the two they toss a coin of unknown bias. Each rate is a formula in n and γ₀, which you can type as g.";

pub fn controls(lab: &Lab) -> Html {
    let settings = &lab.scenario.minimax;
    let switch = |words: &str, is_on: bool, edit: fn(bool) -> Edit| {
        html! {
            <label><input type="checkbox" checked={is_on} onchange={lab.on(edit(!is_on))} />{ words }</label>
        }
    };
    html! {
        <div class="minimax-controls">
            <div class="sliders">
                <Slider dial={Dial::Length} />
                if !matches!(settings.figure, MinimaxFigure::Order | MinimaxFigure::States) { <Slider dial={Dial::AssumedGap} /> }
            </div>
            if settings.offers_constructions() {
                <div class="choices">
                    if settings.figure == MinimaxFigure::Length {
                        { switch("Divide by the parametric rate", settings.divides, Edit::Divide) }
                    }
                    { switch("Add the paper’s constructions", settings.shows_constructions(), Edit::ShowConstructions) }
                </div>
            }
            if settings.shows_constructions() { { rates(lab) } }
        </div>
    }
}

fn rates(lab: &Lab) -> Html {
    let settings = &lab.scenario.minimax;
    let (order, paper) = match settings.figure {
        MinimaxFigure::Order => (2, "The paper’s (109)"),
        _ => (1, "The paper’s (44)"),
    };
    let [enter, leave] = rate_formulas(order, &settings.rates).map(str::to_owned);
    let preset = |label: &str, rates: RateFormulas| {
        let is_chosen = rates == settings.rates;
        html! {
            <button aria-pressed={is_chosen.to_string()} onclick={lab.on(Edit::Rates(rates))}>{ label }</button>
        }
    };
    html! {
        <div class="coin-rates" role="group" aria-label="The hidden coin">
            <div class="coin-presets">
                <span class="heading">{ term(RATES, "The hidden coin") }</span>
                <div class="tabs">
                    { preset("Steep", RateFormulas::default()) }
                    { preset(paper, RateFormulas::of_the_paper()) }
                </div>
            </div>
            <div class="coin-fields">
                <span>{ "enter" }</span>
                <Field link_key={key::ENTER} label="Probability to enter" text={enter} />
                <span>{ "leave" }</span>
                <Field link_key={key::LEAVE} label="Probability to leave" text={leave} />
            </div>
        </div>
    }
}
