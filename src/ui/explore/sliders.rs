//! A slider for n, for the size of a family, and for each letter of the table.

use yew::prelude::*;

use crate::chain::MAX_LENGTH;
use crate::scenario::{Range, key};
use crate::ui::lab::use_lab;
use crate::ui::widgets::Slider;

pub const LENGTHS: Range = Range::log(2.0, MAX_LENGTH as f64);

#[component]
pub fn LengthSlider() -> Html {
    let value = use_lab().scenario.n as f64;
    html! {
        <Slider link_key={key::LENGTH} symbol="n" range={LENGTHS} {value} is_whole=true
            meaning="The length of the trajectory that an estimator sees before it predicts the next state." />
    }
}

#[component]
pub fn Sliders() -> Html {
    let scenario = use_lab().scenario;
    let letters = use_memo(scenario.table.clone(), |table| table.letters());
    let sizes = scenario
        .gallery_entry()
        .and_then(|entry| entry.states.clone());
    html! {
        <div class="sliders">
            <LengthSlider />
            if let Some(sizes) = sizes {
                <Slider link_key={key::STATES} symbol="k" meaning="The number of states." is_whole=true
                    range={Range { low: *sizes.start() as f64, high: *sizes.end() as f64, log: false }}
                    value={scenario.table.states() as f64} />
            }
            for &letter in letters.iter() {
                <Slider key={letter} link_key={letter.to_string()} symbol={letter.to_string()}
                    meaning={format!("The value of {letter} in the table’s formulas.")}
                    range={scenario.range(letter)} value={scenario.letter(letter)} />
            }
        </div>
    }
}
