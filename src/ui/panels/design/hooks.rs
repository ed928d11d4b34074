//! What the editors share: the table as it is pictured, and changes that may be refused.

use std::rc::Rc;

use yew::prelude::*;

use crate::plot::explore::Sketch;
use crate::scenario::Reshape;
use crate::ui::context::use_lab;
use crate::ui::panels::experiment::use_results;
use crate::ui::panels::transformer::use_refusal;

/// The table as it is now, with the newest probabilities and problems.
#[hook]
pub fn use_sketch() -> Rc<Sketch> {
    let (table, results) = (use_lab().scenario.table.clone(), use_results());
    use_memo((table, results.exact.answer.clone()), |(table, _)| {
        let chain = results.analysis().map(|(_, analysis)| &analysis.chain);
        let wrong = results.problems().iter().map(|problem| problem.place);
        Sketch::new(table.clone(), chain, wrong.collect())
    })
}

#[derive(Clone, PartialEq)]
pub struct Reshaper {
    /// Says whether the change was made.
    pub apply: Callback<Reshape, bool>,
    pub refuse: Callback<String>,
}

impl Reshaper {
    /// A handler that makes the same change whatever the event.
    pub fn on<Event>(&self, change: Reshape) -> Callback<Event> {
        let apply = self.apply.clone();
        Callback::from(move |_| _ = apply.emit(change.clone()))
    }
}

/// A way to change the table, and the alert that says why a change was refused.
#[hook]
pub fn use_reshaper() -> (Reshaper, Html) {
    let lab = use_lab();
    let (refuse, alert) = use_refusal();
    let on_refusal = refuse.clone();
    let apply = Callback::from(move |change| {
        let made = lab
            .scenario
            .reshaping(&change)
            .map(|edit| lab.edit.emit(edit));
        made.map_err(|cause| on_refusal.emit(cause)).is_ok()
    });
    (Reshaper { apply, refuse }, alert)
}
