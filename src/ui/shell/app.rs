//! The root component.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::display::use_display;
use super::header::header;
use super::session::{Action, Session};
use super::undo::Undoing;
use crate::scenario::{Edit, View};
use crate::ui::browser::{document, window};
use crate::ui::busy::use_settings;
use crate::ui::data::YourData;
use crate::ui::explore::explore;
use crate::ui::gap::gap;
use crate::ui::hooks::{use_derived, use_handler, use_listener, use_value};
use crate::ui::lab::Lab;
use crate::ui::lecture::Lecture;
use crate::ui::mount::mount;
use crate::ui::open::{Opener, OpeningMessages};
use crate::ui::parts::Embed;
use crate::ui::widgets::{alert, alert_with, button};
use crate::ui::workers::report_failures_to;

fn undo_shortcut(event: &KeyboardEvent) -> Option<Action> {
    let action = match (event.key().to_lowercase().as_str(), event.shift_key()) {
        _ if !(event.ctrl_key() || event.meta_key()) => return None,
        ("z", false) => Action::Undo,
        ("z", true) | ("y", false) => Action::Redo,
        _ => return None,
    };
    event.prevent_default();
    Some(action)
}

fn action_of(event: &Event) -> Option<Action> {
    Some(match event.type_().as_str() {
        "hashchange" => Action::FollowAddress,
        "pointerdown" => Action::Press,
        "pointerup" | "pointercancel" => Action::Release,
        "change" => Action::Settle,
        _ => undo_shortcut(event.dyn_ref()?)?,
    })
}

#[component]
pub fn App() -> Html {
    let (session, dispatch) = use_settings(Session::from_address);
    let edit = use_handler(dispatch.clone(), |edit, dispatch| {
        dispatch.emit(Action::Edit(edit))
    });

    let hear = dispatch.filter_reform(|event| action_of(&event));
    let hear = Callback::from(move |event| _ = hear.emit(event));
    use_listener(&window(), &["hashchange"], hear.clone());
    use_listener(
        &document(),
        &[
            "pointerdown",
            "pointerup",
            "pointercancel",
            "change",
            "keydown",
        ],
        hear,
    );

    let (display, (worker_failure, set_failure)) = (use_display(), use_value());
    use_derived((), |()| report_failures_to(set_failure));

    let is_embedded = !session.scenario().presentation.parts.is_empty();
    let lab = Lab {
        scenario: session.scenario().clone(),
        edit,
        is_dragging: session.is_dragging(),
        undoing: Rc::new(Undoing::new(&session.history, dispatch)),
        display: Rc::new(display),
    };
    html! {
        <ContextProvider<Lab> context={lab.clone()}>
            <Opener>
                if !is_embedded { { header(&lab) } }
                <main>
                    { troubles(&lab, worker_failure, session.refusal.as_deref()) }
                    if is_embedded { { mount::<Embed>() } } else { { current_view(&lab) } }
                </main>
            </Opener>
        </ContextProvider<Lab>>
    }
}

fn current_view(lab: &Lab) -> Html {
    match lab.scenario.view {
        View::Explore => explore(lab),
        View::Gap => gap(lab),
        View::Lecture => mount::<Lecture>(),
        View::Data => mount::<YourData>(),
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
            { mount::<OpeningMessages>() }
        </div>
    }
}
