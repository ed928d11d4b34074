//! A number for people to read, with all its digits for scripts.

use yew::prelude::*;

use crate::plot::Kind;
use crate::plot::number::{rounded, with_error};
use crate::risk::Risk;

/// As JavaScript and Python read it.
fn all_digits(value: f64) -> String {
    match value.abs() {
        f64::INFINITY => "Infinity".into(),
        0.0 | 1e-4..1e16 => value.to_string(),
        _ => format!("{value:e}"),
    }
}

#[derive(PartialEq, Properties)]
pub struct ReadoutProps {
    pub quantity: AttrValue,
    pub value: f64,
    #[prop_or_default]
    pub standard_error: Option<f64>,
    /// The number as shown; four digits by default.
    #[prop_or_default]
    pub text: Option<AttrValue>,
    #[prop_or_default]
    pub title: Option<AttrValue>,
}

#[component]
pub fn Readout(props: &ReadoutProps) -> Html {
    let text = props
        .text
        .clone()
        .unwrap_or_else(|| match props.standard_error {
            Some(error) => with_error(props.value, error).into(),
            None => rounded(props.value, 4).into(),
        });
    // Yew sets `value` as an attribute on every element but form controls.
    html! {
        <data data-quantity={&props.quantity} value={all_digits(props.value)}
            data-se={props.standard_error.map(all_digits)} title={props.title.clone()}>
            { text }
        </data>
    }
}

#[derive(PartialEq, Properties)]
pub struct RiskReadoutProps {
    pub quantity: AttrValue,
    pub risk: Risk,
}

/// A risk in nats, which says what kind of number it is.
#[component]
pub fn RiskReadout(RiskReadoutProps { quantity, risk }: &RiskReadoutProps) -> Html {
    let sign = match risk {
        Risk::AtMost(_) => "≤ ",
        Risk::AtLeast(_) => "≥ ",
        _ => "",
    };
    html! {
        <>{ sign }<Readout {quantity} value={risk.nats()} standard_error={risk.standard_error()} title={Kind::of(*risk).label()} /></>
    }
}
