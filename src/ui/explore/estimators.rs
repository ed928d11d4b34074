//! The choice of estimators, and the settings of those that have any.

use yew::prelude::*;

use crate::estimator::EstimatorKind;
use crate::plot::Ink;
use crate::scenario::Scenario;
use crate::scenario::{Edit, Range, key};
use crate::ui::lab::use_lab;
use crate::ui::widgets::Slider;

pub fn promised_gap_slider(scenario: &Scenario) -> Html {
    let value = scenario.promised_gap;
    html! {
        <Slider link_key={key::PROMISED_GAP} symbol="γ₀" range={Range::PROMISED_GAPS} is_optional=true
            {value}
            meaning="The promised gap: the estimator is told that the chain’s spectral gap is at least this." />
    }
}

pub fn smoothing_slider(scenario: &Scenario) -> Html {
    let value = scenario.smoothing;
    html! {
        <Slider link_key={key::SMOOTHING} symbol="c" range={Range::SMOOTHINGS} {value}
            meaning="What add-c adds to every count." />
    }
}

#[component]
pub fn Estimators() -> Html {
    let lab = use_lab();
    let scenario = &lab.scenario;
    let is_chosen = |kind| scenario.estimators.contains(&kind);
    let choice = |kind: EstimatorKind| {
        let objection = scenario.objection(kind).map(|why| format!(" It {why}."));
        html! {
            <label style={format!("--ink: {}", Ink::Estimator(kind).css())} class={classes!(objection.is_some().then_some("inapplicable"))}
                title={format!("{}{}", kind.explanation(), objection.as_deref().unwrap_or_default())}>
                <input type="checkbox" checked={is_chosen(kind)} onchange={lab.on(Edit::ToggleEstimator(kind))} />
                { kind.label() }
            </label>
        }
    };
    html! {
        <fieldset class="estimators">
            <legend class="heading">{ "Estimators" }</legend>
            <div class="choices">{ for EstimatorKind::ALL.map(choice) }</div>
            if is_chosen(EstimatorKind::AddC) {
                { smoothing_slider(scenario) }
            }
            if is_chosen(EstimatorKind::Hybrid) && scenario.objection(EstimatorKind::Hybrid).is_none() {
                { promised_gap_slider(scenario) }
            }
        </fieldset>
    }
}
