//! The root component.

use yew::prelude::*;

use super::display::use_display;
use super::header::header;
use super::share::OversizeNotice;
use super::store::use_store;
use crate::scenario::{Edit, View};
use crate::session::Action;
use crate::ui::context::{Lab, SessionHandle};
use crate::ui::open::{Opener, OpeningMessages};
use crate::ui::views::{Embed, Explore, Lecture, Minimax, YourData};
use crate::ui::widgets::{alert, alert_with, button};
use crate::ui::workers::report_failures_to;

#[component]
pub fn App() -> Html {
    let (handle, (display, switch_theme)) = (use_store(), use_display());
    let edit = use_callback(handle.dispatch.clone(), |edit, dispatch| {
        dispatch.emit(Action::Edit(edit))
    });
    let worker_failure = use_state_eq(|| None);
    use_effect_with(worker_failure.setter(), |failure| {
        let failure = failure.clone();
        report_failures_to(Callback::from(move |cause| failure.set(cause)));
    });

    let session = &handle.session;
    let lab = Lab {
        scenario: session.scenario().clone(),
        edit,
        is_dragging: session.is_dragging(),
        display,
    };
    let view = match lab.scenario.view {
        _ if lab.scenario.is_embedded() => html! { <Embed /> },
        View::Explore => html! { <Explore /> },
        View::Minimax => html! { <Minimax /> },
        View::Lecture => html! { <Lecture /> },
        View::Data => html! { <YourData /> },
    };
    html! {
        <ContextProvider<SessionHandle> context={handle.clone()}>
            <ContextProvider<Lab> context={lab.clone()}>
                <Opener>
                    if !lab.scenario.is_embedded() { { header(&lab, switch_theme) } }
                    <main>{ troubles(&lab, *worker_failure, session.refusal()) }{ view }</main>
                </Opener>
            </ContextProvider<Lab>>
        </ContextProvider<SessionHandle>>
    }
}

/// Errors that belong to no one control.
fn troubles(lab: &Lab, worker_failure: Option<&str>, refusal: Option<&str>) -> Html {
    html! {
        <div class="troubles">
            if let Some(cause) = worker_failure {
                { alert(&format!("The worker that computes the results has failed: {cause}. Reload the page; the address keeps your settings.")) }
            }
            if !lab.scenario.faults.is_empty() {
                { alert_with(&lab.scenario.faults.join(" "), button("Go on with the rest of the link", lab.on(Edit::DismissFaults))) }
            }
            { refusal.map(alert) }
            <OversizeNotice />
            <OpeningMessages />
        </div>
    }
}
