//! A slider for n, for the size of a family, and for each letter of the table; and the start.

use markov_risk::chain::Start;
use yew::prelude::*;

use super::range_menu::range_menu;
use crate::scenario::{Dial, Edit, key};
use crate::ui::context::use_lab;
use crate::ui::widgets::{Choice, Select, Slider};

#[component]
pub fn StartSelect() -> Html {
    let lab = use_lab();
    let choices = use_memo(lab.scenario.table.clone(), |table| {
        let choice = |start| {
            let words = match start {
                Start::Stationary => "stationary, drawn from π".into(),
                Start::Fixed(row) => format!("always in {}", table.context_name(row)),
            };
            Choice::new(start, key::of_start(start), words)
        };
        let fixed = (0..table.cells.len()).map(Start::Fixed);
        [Start::Stationary]
            .into_iter()
            .chain(fixed)
            .map(choice)
            .collect()
    });
    html! {
        <Select<Start> name={key::START} label="Paths start" choices={Vec::clone(&choices)} chosen={lab.scenario.start}
            on_choose={lab.edit.reform(Edit::Start)} />
    }
}

/// Nothing, unless the chain is one of a family.
#[component]
pub fn StatesSlider() -> Html {
    let is_family = use_lab().scenario.family_sizes().is_some();
    html! { if is_family { <Slider dial={Dial::States} /> } }
}

#[derive(PartialEq, Properties)]
pub struct LetterProps {
    pub letter: char,
}

#[component]
pub fn LetterSlider(&LetterProps { letter }: &LetterProps) -> Html {
    html! { <Slider dial={Dial::Letter(letter)}>{ range_menu(letter) }</Slider> }
}

#[component]
pub fn Sliders() -> Html {
    let scenario = use_lab().scenario;
    let letters = use_memo(scenario.table.clone(), |table| table.letters());
    html! {
        <div class="sliders">
            <Slider dial={Dial::Length} />
            <StatesSlider />
            for &letter in letters.iter() { <LetterSlider key={letter} {letter} /> }
        </div>
    }
}
