//! The choice of estimators, and the settings of those that have any.

use markov_risk::estimator::EstimatorKind;
use yew::prelude::*;

use crate::plot::Ink;
use crate::scenario::Edit;
use crate::ui::context::use_lab;
use crate::ui::widgets::Slider;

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
            for dial in scenario.estimator_dials() { <Slider key={dial.key()} {dial} /> }
        </fieldset>
    }
}
