//! A dial's slider, with a box for a typed value.

use markov_risk::estimator::Smoothing;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::field::Field;
use super::term::Term;
use crate::plot::number::{setting, short};
use crate::plot::smoothing_text;
use crate::scenario::{Dial, Edit, Range};
use crate::ui::context::use_lab;

/// The symbol before a slider, and what it means.
fn legend(dial: Dial) -> (String, String) {
    let meaning = match dial {
        Dial::Letter(letter) => &format!("The value of {letter} in the table’s formulas."),
        Dial::Length => {
            "The length of the trajectory that an estimator sees before it predicts the next state."
        }
        Dial::States => "The number of states.",
        Dial::Smoothing => {
            return (
                "c".into(),
                "What add-c adds to every count: a number, or a formula in n such as 1/log(n)."
                    .into(),
            );
        }
        Dial::AssumedGap => {
            "The assumed gap: the estimator is told that the chain’s spectral gap is at least this."
        }
    };
    (dial.symbol(), meaning.into())
}

#[derive(PartialEq, Properties)]
pub struct SliderProps {
    pub dial: Dial,
    /// Controls after the typed value.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Slider(&SliderProps { dial, ref children }: &SliderProps) -> Html {
    let lab = use_lab();
    let (range, value) = (dial.range(&lab.scenario), dial.value(&lab.scenario));
    // A sweep spaces the values of k by ratios, but its slider must reach each of them.
    let range = Range {
        log: range.log && dial != Dial::States,
        ..range
    };
    let value_at = move |position: f64| match range.value(position) {
        lowest if dial == Dial::AssumedGap && lowest == range.low => None,
        value if dial.is_whole() => Some(value.round()),
        value => Some(value),
    };
    let input = use_node_ref();
    let node = input.clone();
    use_effect_with((value, range), move |_| {
        // Several positions may give one value, and the handle must be free to cross them.
        let moved_elsewhere = |input: &HtmlInputElement| value_at(input.value_as_number()) != value;
        if let Some(input) = node.cast().filter(moved_elsewhere) {
            input.set_value_as_number(range.position(value.unwrap_or(range.low)));
        }
    });
    let oninput = lab.edit.reform(move |event: InputEvent| {
        let position = event
            .target_unchecked_into::<HtmlInputElement>()
            .value_as_number();
        Edit::Turn(dial, value_at(position).unwrap_or(0.0))
    });
    let step = if dial.is_whole() && !range.log {
        1.0
    } else {
        range.step()
    };
    // Positions count from `min`, so on a log slider it must be a step for decades to be positions.
    let min = if range.log {
        (range.position(range.low) / step + 0.001).floor() / step.recip()
    } else {
        range.low
    };
    let (symbol, meaning) = legend(dial);
    let text = AttrValue::from(match dial {
        Dial::Smoothing => smoothing_text(&lab.scenario.smoothing),
        _ => value.map_or("none".into(), setting),
    });
    let is_formula =
        dial == Dial::Smoothing && matches!(lab.scenario.smoothing, Smoothing::Formula(_));
    html! {
        <div class="slider">
            <Term {meaning}><var>{ &symbol }</var></Term>
            <input type="range" name={dial.key()} ref={input} aria-label={symbol.clone()} aria-valuetext={&text}
                min={min.to_string()} max={range.position(range.high).to_string()} step={step.to_string()} {oninput} />
            <Field link_key={dial.key()} label={format!("Value of {symbol}")} {text} />
            { children.clone() }
            if let Some(value) = value.filter(|_| is_formula) {
                <p class="aside formula-value">{ format!("{symbol} = {} at this n", short(value)) }</p>
            }
        </div>
    }
}
