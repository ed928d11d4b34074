//! The controls that matter to the figure on show.

use yew::prelude::*;

use crate::job::gap::Prior;
use crate::plot::number::count;
use crate::scenario::Dial;
use crate::scenario::{Edit, GapFigure, RateFormulas, key};
use crate::ui::context::Lab;
use crate::ui::widgets::Slider;
use crate::ui::widgets::{Field, button, term};

/// A length at which the gap under an assumption is wide open.
const LONG: u64 = 10u64.pow(12);
const RATES: &str = "The lower bound’s chains enter the states that hide the coin with one probability, and leave them with another. Each is a formula in n and γ₀, which you can type as g.";

pub fn controls(lab: &Lab) -> Html {
    let settings = &lab.scenario.gap;
    html! {
        <div class="gap-controls">
            <div class="sliders">
                <Slider dial={Dial::Length} />
                if matches!(settings.figure, GapFigure::Length | GapFigure::Assumption) { <Slider dial={Dial::AssumedGap} /> }
            </div>
            if settings.figure == GapFigure::Assumption {
                <p class="button-row aside">
                    { "The gap opens only on long trajectories." }
                    { button(&format!("Set n = {}", count(LONG)), lab.on(Edit::Turn(Dial::Length, LONG as f64))) }
                </p>
            }
            if settings.figure != GapFigure::States {
                { rates(lab) }
                <div class="choices">
                    <label>
                        <input type="checkbox" checked={settings.shows_bounds}
                            onchange={lab.on(Edit::ShowBounds(!settings.shows_bounds))} />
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
        <div class="gap-rates" role="group" aria-label="The lower bound’s rates">
            <div class="gap-presets">
                <span class="heading">{ term(RATES, "The lower bound’s rates") }</span>
                <div class="tabs">
                    { preset("Steep", RateFormulas::default()) }
                    { preset(paper, RateFormulas::of_the_paper()) }
                </div>
            </div>
            <div class="gap-fields">
                <span>{ "enter" }</span>
                <Field link_key={key::ENTER} label="Probability to enter" text={enter} />
                <span>{ "leave" }</span>
                <Field link_key={key::LEAVE} label="Probability to leave" text={leave} />
            </div>
        </div>
    }
}
