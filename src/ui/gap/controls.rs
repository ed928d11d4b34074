//! The controls that matter to the figure on show.

use yew::prelude::*;

use crate::job::gap::Prior;
use crate::plot::number::count;
use crate::scenario::{Edit, GapFigure, RateFormulas, key};
use crate::ui::explore::{LengthSlider, PromisedGapSlider};
use crate::ui::lab::{Lab, use_lab};
use crate::ui::widgets::{Field, Term};

/// A length at which the gap under a promise is wide open.
const LONG: u64 = 10u64.pow(12);
const RATES: &str = "The floor’s chains enter the states that hide the coin with one chance, and leave them with another. Each is a formula in n and γ₀, which you can type as g.";

#[component]
pub fn GapControls() -> Html {
    let lab = use_lab();
    let settings = &lab.scenario.gap;
    let other_state = if settings.shows_bounds { "off" } else { "on" };
    html! {
        <div class="gap-controls">
            <div class="sliders">
                <LengthSlider />
                if matches!(settings.figure, GapFigure::Length | GapFigure::Promise) { <PromisedGapSlider /> }
            </div>
            if settings.figure == GapFigure::Promise {
                <p class="button-row aside">
                    { "The gap opens only on long trajectories." }
                    <button onclick={lab.on(Edit::set(key::LENGTH, LONG))}>{ format!("Set n = {}", count(LONG)) }</button>
                </p>
            }
            if settings.figure != GapFigure::States {
                { rates(&lab) }
                <div class="choices">
                    <label>
                        <input type="checkbox" checked={settings.shows_bounds}
                            onchange={lab.on(Edit::set(key::BOUNDS, other_state))} />
                        { "Add the other bounds, on a log axis" }
                    </label>
                </div>
            }
        </div>
    }
}

fn rates(lab: &Lab) -> Html {
    let settings = &lab.scenario.gap;
    let prior = Prior::of(settings.figure);
    let [enter, leave] = prior.formulas(&settings.rates).map(str::to_owned);
    let preset = |label: &str, rates: RateFormulas| {
        let is_chosen = rates == settings.rates;
        html! {
            <button aria-pressed={is_chosen.to_string()} onclick={lab.on(Edit::Rates(rates))}>{ label }</button>
        }
    };
    let paper = match prior {
        Prior::ThreeStates => "The paper’s (44)",
        Prior::OrderTwo => "The paper’s (109)",
    };
    html! {
        <div class="gap-rates" role="group" aria-label="The floor’s rates">
            <div class="gap-presets">
                <span class="heading"><Term meaning={RATES}>{ "The floor’s rates" }</Term></span>
                <div class="tabs">
                    { preset("Steep", RateFormulas::default()) }
                    { preset(paper, RateFormulas::of_the_paper()) }
                </div>
            </div>
            <div class="gap-fields">
                <span>{ "enter" }</span>
                <Field link_key={key::ENTER} label="Chance to enter" text={enter} />
                <span>{ "leave" }</span>
                <Field link_key={key::LEAVE} label="Chance to leave" text={leave} />
            </div>
        </div>
    }
}
