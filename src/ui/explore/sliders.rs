//! A slider for n, for the size of a family, and for each letter of the table; and the start.

use yew::prelude::*;

use crate::chain::Start;
use crate::scenario::{Range, key};
use crate::ui::design::RangeMenu;
use crate::ui::lab::use_lab;
use crate::ui::widgets::{Select, Slider};

#[component]
pub fn LengthSlider() -> Html {
    let value = use_lab().scenario.n as f64;
    html! {
        <Slider link_key={key::LENGTH} symbol="n" range={Range::LENGTHS} {value} is_whole=true
            meaning="The length of the trajectory that an estimator sees before it predicts the next state." />
    }
}

#[component]
pub fn StartSelect() -> Html {
    let scenario = use_lab().scenario;
    let options = use_memo(scenario.table.clone(), |table| {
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
    html! {
        <Select link_key={key::START} label="Paths start" options={Vec::clone(&options)}
            chosen={key::of_start(scenario.start)} />
    }
}

/// Nothing, unless the chain is one of a family.
#[component]
pub fn StatesSlider() -> Html {
    let scenario = use_lab().scenario;
    html! {
        if let Some(sizes) = scenario.family_sizes() {
            <Slider link_key={key::STATES} symbol="k" meaning="The number of states." is_whole=true
                range={Range { low: *sizes.start() as f64, high: *sizes.end() as f64, log: false }}
                value={scenario.table.states() as f64} />
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct LetterSliderProps {
    pub letter: char,
}

#[component]
pub fn LetterSlider(&LetterSliderProps { letter }: &LetterSliderProps) -> Html {
    let scenario = use_lab().scenario;
    html! {
        <Slider link_key={letter.to_string()} symbol={letter.to_string()}
            meaning={format!("The value of {letter} in the table’s formulas.")}
            range={scenario.range(letter)} value={scenario.letter(letter)}>
            <RangeMenu {letter} />
        </Slider>
    }
}

#[component]
pub fn Sliders() -> Html {
    let scenario = use_lab().scenario;
    let letters = use_memo(scenario.table.clone(), |table| table.letters());
    html! {
        <div class="sliders">
            <LengthSlider />
            <StatesSlider />
            for &letter in letters.iter() { <LetterSlider key={letter} {letter} /> }
        </div>
    }
}
