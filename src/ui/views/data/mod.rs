//! The view "Your data": what was opened, the race on it, and the chain that fits it.

mod fit;
mod race;
mod source;

use fit::fit_panels;
use race::race_panels;
use source::SourceControls;
use yew::prelude::*;

use crate::job::data::Source;
use crate::plot::data::RaceFigure;
use crate::ui::context::use_lab;
use crate::ui::hooks::sets;
use crate::ui::open::use_opened;
use crate::ui::widgets::{COMPUTING, FAULTY_LINK, SharedFigure, placeholder};
use crate::verdict::Verdict;
use crate::verdict::race::race_verdict;

#[component]
pub fn YourData() -> Html {
    let (lab, opened) = (use_lab(), use_opened());
    let findings = opened.findings();
    let shown = (findings.cloned(), source::description(&opened));
    let figure = use_memo(shown, |(findings, source)| {
        let Verdict { claim, meaning } = race_verdict(findings.as_ref()?);
        Some(SharedFigure::new(RaceFigure {
            claim,
            meaning,
            source: source.clone(),
            findings: findings.clone()?,
        }))
    });
    // Each new set of data starts with its tables short.
    let shown_in_full = use_state_eq(|| None::<Source>);
    let source = opened.data().source.clone();
    let shows_all = shown_in_full.as_ref() == Some(&source);
    let show_all = sets(&shown_in_full, Some(source));
    let results = match findings.zip(Option::clone(&figure)) {
        _ if !lab.scenario.faults.is_empty() => placeholder(FAULTY_LINK),
        None => placeholder(COMPUTING),
        Some((findings, figure)) => html! {
            <>
                { race_panels(findings, figure, opened.is_stale) }
                { fit_panels(&lab, findings, opened.is_stale, (!shows_all).then_some(show_all)) }
            </>
        },
    };
    html! { <div class="your-data"><SourceControls />{ results }</div> }
}
