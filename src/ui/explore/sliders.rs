//! A slider for n, for the size of a family, and for each letter of the table; and the start.

use yew::prelude::*;

use crate::chain::Start;
use crate::scenario::Scenario;
use crate::scenario::{Range, key};
use crate::ui::design::range_menu;
use crate::ui::hooks::use_derived;
use crate::ui::lab::use_lab;
use crate::ui::widgets::{Slider, select};

pub fn length_slider(scenario: &Scenario) -> Html {
    let value = scenario.n as f64;
    html! {
        <Slider link_key={key::LENGTH} symbol="n" range={Range::LENGTHS} {value} is_whole=true
            meaning="The length of the trajectory that an estimator sees before it predicts the next state." />
    }
}

#[component]
pub fn StartSelect() -> Html {
    let scenario = use_lab().scenario;
    let options = use_derived(scenario.table.clone(), |table| {
        let fixed = |row: usize| {
            (
                Start::Fixed(row),
                format!("always in {}", table.context_name(row)),
            )
        };
        let starts = [(Start::Stationary, "from the stationary law".to_owned())];
        let starts = starts.into_iter().chain((0..table.cells.len()).map(fixed));
        starts
            .map(|(start, words)| (key::of_start(start), words))
            .collect()
    });
    select(
        key::START,
        "Paths start",
        Vec::clone(&options),
        &key::of_start(scenario.start),
    )
}

/// Nothing, unless the chain is one of a family.
pub fn states_slider(scenario: &Scenario) -> Html {
    html! {
        if let Some(sizes) = scenario.family_sizes() {
            <Slider link_key={key::STATES} symbol="k" meaning="The number of states." is_whole=true
                range={Range { low: *sizes.start() as f64, high: *sizes.end() as f64, log: false }}
                value={scenario.table.states() as f64} />
        }
    }
}

pub fn letter_slider(scenario: &Scenario, letter: char) -> Html {
    html! {
        <Slider key={letter} link_key={letter.to_string()} symbol={letter.to_string()}
            meaning={format!("The value of {letter} in the table’s formulas.")}
            range={scenario.range(letter)} value={scenario.letter(letter)}>
            { range_menu(letter) }
        </Slider>
    }
}

#[component]
pub fn Sliders() -> Html {
    let scenario = use_lab().scenario;
    let letters = use_derived(scenario.table.clone(), |table| table.letters());
    html! {
        <div class="sliders">
            { length_slider(&scenario) }
            { states_slider(&scenario) }
            <>{ for letters.iter().map(|&letter| letter_slider(&scenario, letter)) }</>
        </div>
    }
}
