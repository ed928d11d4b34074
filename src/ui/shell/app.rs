//! The root component.

use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::display::DisplayProvider;
use super::header::Header;
use super::session::{Action, Session};
use super::undo::Undoing;
use crate::scenario::{Edit, View};
use crate::ui::browser::{document, use_listener, window};
use crate::ui::data::YourData;
use crate::ui::explore::Explore;
use crate::ui::gap::Gap;
use crate::ui::lab::{Lab, use_lab};
use crate::ui::lecture::Lecture;
use crate::ui::open::{Opener, OpeningMessages};
use crate::ui::parts::Embed;
use crate::ui::widgets::Alert;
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

#[component]
pub fn App() -> Html {
    let session = use_reducer(Session::from_address);
    let dispatcher = session.dispatcher();
    let dispatch = use_callback((), move |action, ()| dispatcher.dispatch(action));
    let edit = use_callback(dispatch.clone(), |edit, dispatch| {
        dispatch.emit(Action::Edit(edit))
    });

    use_listener(
        window(),
        "hashchange",
        dispatch.reform(|_| Action::FollowAddress),
    );
    use_listener(
        document(),
        "pointerdown",
        dispatch.reform(|_| Action::Press),
    );
    use_listener(
        document(),
        "pointerup",
        dispatch.reform(|_| Action::Release),
    );
    use_listener(
        document(),
        "pointercancel",
        dispatch.reform(|_| Action::Release),
    );
    use_listener(document(), "change", dispatch.reform(|_| Action::Settle));
    let on_key = dispatch.filter_reform(|event: Event| undo_shortcut(event.dyn_ref()?));
    use_listener(
        document(),
        "keydown",
        (move |event| _ = on_key.emit(event)).into(),
    );

    let is_embedded = !session.scenario().presentation.parts.is_empty();
    let lab = Lab {
        scenario: session.scenario().clone(),
        edit,
        is_dragging: session.is_dragging(),
    };
    html! {
        <DisplayProvider>
            <ContextProvider<Lab> context={lab}>
                <ContextProvider<Undoing> context={Undoing::new(&session.history, dispatch)}>
                    <Opener>
                        if !is_embedded { <Header /> }
                        <main>
                            <Troubles refusal={session.refusal.clone()} />
                            if is_embedded { <Embed /> } else { <CurrentView /> }
                        </main>
                    </Opener>
                </ContextProvider<Undoing>>
            </ContextProvider<Lab>>
        </DisplayProvider>
    }
}

#[component]
fn CurrentView() -> Html {
    match use_lab().scenario.view {
        View::Explore => html! { <Explore /> },
        View::Gap => html! { <Gap /> },
        View::Lecture => html! { <Lecture /> },
        View::Data => html! { <YourData /> },
    }
}

#[derive(PartialEq, Properties)]
struct TroublesProps {
    refusal: Option<String>,
}

/// Errors that belong to no one control.
#[component]
fn Troubles(props: &TroublesProps) -> Html {
    let lab = use_lab();
    let worker_failure = use_state_eq(|| None);
    let set_failure = worker_failure.setter();
    use_effect_with((), move |()| {
        report_failures_to((move |failure| set_failure.set(failure)).into())
    });
    html! {
        <div class="troubles">
            if let Some(cause) = *worker_failure {
                <Alert message={format!("The worker that computes the results has failed: {cause}. Reload the page; the address keeps your settings.")} />
            }
            if !lab.scenario.faults.is_empty() {
                <Alert message={lab.scenario.faults.join(" ")}>
                    <button onclick={lab.on(Edit::DismissFaults)}>{ "Go on with the rest of the link" }</button>
                </Alert>
            }
            if let Some(refusal) = &props.refusal {
                <Alert message={refusal.clone()} />
            }
            <OpeningMessages />
        </div>
    }
}
