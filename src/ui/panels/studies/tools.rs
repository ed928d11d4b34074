//! What the tabs share.

use markov_risk::estimator::EstimatorKind;
use yew::prelude::*;

use crate::job::Job;
use crate::scenario::{Edit, key};
use crate::ui::context::Lab;
use crate::ui::widgets::{Choice, Select};
use crate::ui::workers::Answer;

pub const NO_ESTIMATOR: &str = "Choose an estimator that applies to this chain.";

pub fn estimator_select(
    name: &'static str,
    kinds: &[EstimatorKind],
    chosen: EstimatorKind,
    on_choose: Callback<EstimatorKind>,
) -> Html {
    let choices = kinds
        .iter()
        .map(|&kind| Choice::new(kind, kind.key(), kind.label()));
    html! { <Select<EstimatorKind> {name} label="for" choices={Vec::from_iter(choices)} {chosen} {on_choose} /> }
}

pub fn focus_select(Lab { scenario, edit, .. }: &Lab) -> Option<Html> {
    Some(estimator_select(
        key::FOCUS,
        &scenario.applicable(),
        scenario.focus()?,
        edit.reform(Edit::Focus),
    ))
}

/// The value of `data-study`, by which a script knows that a tab's simulation or search has ended.
pub fn progress<J: Job>(answer: Option<&Answer<J>>) -> Option<&'static str> {
    answer.map(|answer| if answer.is_final { "done" } else { "running" })
}
