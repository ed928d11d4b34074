//! Changes to the whole table, which a worker makes and may refuse.

use std::rc::Rc;

use markov_risk::chain::Table;
use markov_risk::chain::transform::Transform;
use yew::prelude::*;

use crate::job::transform::{TransformJob, TransformRequest};
use crate::scenario::Reshape;
use crate::ui::context::use_lab;
use crate::ui::widgets::{Steady, alert};
use crate::ui::workers::use_job;

/// A way to say why a change was refused, and the alert that says it until the table changes.
#[hook]
pub fn use_refusal() -> (Callback<String>, Html) {
    let table = use_lab().scenario.table.clone();
    let refusal = use_state_eq(|| None::<(Rc<Table>, String)>);
    let current = refusal
        .as_ref()
        .filter(|(refused, _)| Rc::ptr_eq(refused, &table));
    let alert = html! { <Steady>{ current.map(|(_, cause)| alert(cause)) }</Steady> };
    let refuse = move |cause| refusal.set(Some((table.clone(), cause)));
    (refuse.into(), alert)
}

/// A way to ask for a change. An edit to the table before the answer comes calls the change off.
#[hook]
pub fn use_transformer(refuse: Callback<String>) -> Callback<Transform> {
    let lab = use_lab();
    let asked = use_state_eq(|| None::<TransformRequest>);
    let request = Option::clone(&asked).filter(|request| request.table == lab.scenario.table);
    let answer = use_job::<TransformJob>(request).current();

    let ask = asked.setter();
    use_effect_with(lab.scenario.table.clone(), move |_| ask.set(None));
    let (ask, scenario) = (asked.setter(), lab.scenario.clone());
    use_effect_with(answer, move |answer| {
        let Some(answer) = answer else { return };
        ask.set(None);
        let transform = answer.request.transform.clone();
        let edit = Result::clone(&answer.output).and_then(|table| {
            lab.scenario
                .reshaping(&Reshape::Transformed(transform, table))
        });
        match edit {
            Ok(edit) => lab.edit.emit(edit),
            Err(cause) => refuse.emit(cause),
        }
    });
    Callback::from(move |transform| asked.set(Some(TransformRequest::new(&scenario, transform))))
}
