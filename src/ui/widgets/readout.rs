//! A number for people to read, with all its digits for scripts.

use markov_risk::chain::decimal;
use markov_risk::risk::Risk;
use yew::prelude::*;

use crate::plot::Kind;
use crate::plot::number::{nearly_one, rounded, with_error};

/// As JavaScript and Python read it.
fn all_digits(value: f64) -> String {
    match value.abs() {
        f64::INFINITY => "Infinity".into(),
        _ => decimal(value),
    }
}

fn data(quantity: &str, value: f64, error: Option<f64>, text: &str, title: Option<&str>) -> Html {
    // Yew sets `value` as an attribute on every element but form controls.
    html! {
        <data data-quantity={quantity.to_owned()} value={all_digits(value)} data-se={error.map(all_digits)}
            title={title.map(str::to_owned)}>
            { text }
        </data>
    }
}

pub fn readout(quantity: &str, value: f64, text: &str) -> Html {
    data(quantity, value, None, text, None)
}

/// `title` says what kind of number it is.
pub fn titled_readout(quantity: &str, value: f64, text: &str, title: &str) -> Html {
    data(quantity, value, None, text, Some(title))
}

/// A risk in nats, which says what kind of number it is.
pub fn risk_readout(quantity: &str, risk: Risk) -> Html {
    let sign = match risk {
        Risk::AtMost(_) => "≤ ",
        Risk::AtLeast(_) => "≥ ",
        _ => "",
    };
    let (nats, error) = (risk.nats(), risk.standard_error());
    let text = error.map_or_else(|| rounded(nats, 4), |error| with_error(nats, error));
    html! { <>{ sign }{ data(quantity, nats, error, &text, Some(Kind::of(risk).label())) }</> }
}

/// Three decimals, but never 0 or 1 for what is neither.
pub fn probability_text(probability: f64) -> String {
    match probability {
        0.0 | 1.0 => probability.to_string(),
        ..0.0005 => rounded(probability, 1),
        _ => nearly_one(probability).unwrap_or_else(|| format!("{probability:.3}")),
    }
}
