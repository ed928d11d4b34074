//! A slider for a key of the link, with a box for a typed value.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Field, Term};
use crate::plot::number::setting;
use crate::scenario::Range;
use crate::ui::browser::value_of;
use crate::ui::hooks::use_on_change;
use crate::ui::lab::use_lab;

#[derive(PartialEq, Properties)]
pub struct SliderProps {
    pub link_key: AttrValue,
    /// The symbol before the slider.
    pub symbol: AttrValue,
    pub meaning: AttrValue,
    pub range: Range,
    /// `None` is shown as "none", at the slider's low end.
    pub value: Option<f64>,
    #[prop_or_default]
    pub is_whole: bool,
    /// Whether the slider's low end means "none".
    #[prop_or_default]
    pub is_optional: bool,
    /// Controls after the typed value.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Slider(props: &SliderProps) -> Html {
    let SliderProps {
        range,
        value,
        is_whole,
        is_optional,
        ..
    } = *props;
    let input = use_node_ref();
    let value_at = move |position: f64| {
        let value = range.value(position);
        (!(is_optional && value == range.low)).then(|| if is_whole { value.round() } else { value })
    };
    let node = input.clone();
    use_on_change((value, range), move |_| {
        // Several positions may give one value, and the handle must be free to cross them.
        let moved_elsewhere = |input: &HtmlInputElement| value_at(input.value_as_number()) != value;
        let input = node.cast().filter(moved_elsewhere);
        input
            .inspect(|input| input.set_value_as_number(range.position(value.unwrap_or(range.low))));
    });
    let oninput = use_lab()
        .setter(&props.link_key)
        .reform(move |event: InputEvent| {
            let value = value_of(&event).parse().ok().and_then(value_at);
            value.map_or("none".into(), |value| value.to_string())
        });
    let step = if is_whole && !range.log {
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
    let text = AttrValue::from(value.map_or("none".into(), setting));
    html! {
        <div class="slider">
            <Term meaning={&props.meaning}><var>{ &props.symbol }</var></Term>
            <input type="range" name={&props.link_key} ref={input} aria-label={&props.symbol} aria-valuetext={&text}
                min={min.to_string()} max={range.position(range.high).to_string()} step={step.to_string()} {oninput} />
            <Field link_key={&props.link_key} label={format!("Value of {}", props.symbol)} {text} />
            { props.children.clone() }
        </div>
    }
}
