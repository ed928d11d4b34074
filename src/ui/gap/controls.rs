//! The controls that matter to the figure on show.

use yew::prelude::*;

use crate::job::gap::Prior;
use crate::plot::number::count;
use crate::scenario::{Edit, GapFigure, RateFormulas, key};
use crate::ui::explore::{length_slider, promised_gap_slider};
use crate::ui::lab::Lab;
use crate::ui::widgets::{Field, button, term};

/// A length at which the gap under a promise is wide open.
const LONG: u64 = 10u64.pow(12);
const RATES: &str = "The floor’s chains enter the states that hide the coin with one chance, and leave them with another. Each is a formula in n and γ₀, which you can type as g.";

pub fn controls(lab: &Lab) -> Html {
    let settings = &lab.scenario.gap;
    let other_state = if settings.shows_bounds { "off" } else { "on" };
    html! {
        <div class="gap-controls">
            <div class="sliders">
                { length_slider(&lab.scenario) }
                if matches!(settings.figure, GapFigure::Length | GapFigure::Promise) { { promised_gap_slider(&lab.scenario) } }
            </div>
            if settings.figure == GapFigure::Promise {
                <p class="button-row aside">
                    { "The gap opens only on long trajectories." }
                    { button(&format!("Set n = {}", count(LONG)), lab.on(Edit::set(key::LENGTH, LONG))) }
                </p>
            }
            if settings.figure != GapFigure::States {
                { rates(lab) }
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
                <span class="heading">{ term(RATES, "The floor’s rates") }</span>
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
