//! One slide and the bar under it. The figure has a scenario of its own, which never disturbs the user's.

use std::rc::Rc;

use yew::prelude::*;

use super::slide_view;
use crate::deck::Slide;
use crate::scenario::{Edit, Named, Presentation, Scenario};
use crate::ui::browser::document;
use crate::ui::busy::use_settings;
use crate::ui::hooks::{always, use_handler, use_listener, use_on_change};
use crate::ui::lab::{Lab, use_lab};
use crate::ui::mount::mount;
use crate::ui::parts::Parts;
use crate::ui::widgets::{alert, quiet_button};

/// What has been done to a figure since its slide appeared.
#[derive(Clone, Default)]
struct Changes {
    /// The scenario that the deck gives, and what it has become.
    edited: Option<(Rc<Scenario>, Rc<Scenario>)>,
    refusal: Option<String>,
    is_pressed: bool,
    is_dragging: bool,
    resets: u32,
}

enum Change {
    Edit {
        original: Rc<Scenario>,
        edit: Edit,
    },
    Pointer {
        is_pressed: bool,
    },
    /// Another slide has appeared.
    Forget,
    Reset,
}

impl Changes {
    fn applied_to(&self, original: &Rc<Scenario>) -> Rc<Scenario> {
        let edited = self
            .edited
            .as_ref()
            .filter(|(from, _)| Rc::ptr_eq(from, original));
        edited.map_or(original, |(_, edited)| edited).clone()
    }
}

impl Reducible for Changes {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut next = Self::clone(&self);
        match change {
            Change::Edit { original, edit } => match self.applied_to(&original).edited(&edit) {
                Ok(edited) => {
                    next.edited = Some((original, Rc::new(edited)));
                    (next.refusal, next.is_dragging) = (None, self.is_pressed);
                }
                Err(cause) => next.refusal = Some(cause),
            },
            Change::Pointer { is_pressed } => {
                (next.is_pressed, next.is_dragging) = (is_pressed, false)
            }
            Change::Forget => (next.edited, next.refusal) = (None, None),
            Change::Reset => {
                next = Self {
                    resets: self.resets + 1,
                    ..Self::default()
                }
            }
        }
        Rc::new(next)
    }
}

#[derive(PartialEq, Properties)]
pub struct StageProps {
    pub slide: Slide,
    pub number: usize,
    /// The rest of the bar.
    pub children: Html,
}

#[component]
pub fn Stage(
    StageProps {
        slide,
        number,
        children,
    }: &StageProps,
) -> Html {
    let outer = use_lab();
    let (changes, change) = use_settings(Changes::default);
    let on_pointer = change.reform(|event: Event| Change::Pointer {
        is_pressed: event.type_() == "pointerdown",
    });
    use_listener(
        &document(),
        &["pointerdown", "pointerup", "pointercancel"],
        on_pointer,
    );
    let forget = change.clone();
    use_on_change(*number, move |_| forget.emit(Change::Forget));

    // The deck and the slide go along, so that the Lecture view is found as it was left.
    let place = outer.scenario.presentation.clone();
    let leave = use_handler(
        (outer.edit.clone(), place),
        |to: Rc<Scenario>, (edit, place): &(_, Presentation)| {
            edit.emit(Edit::Load(Rc::new(Scenario {
                presentation: place.clone(),
                ..Scenario::clone(&to)
            })))
        },
    );
    let original = slide.figure.as_ref().map(|figure| figure.scenario.clone());
    let edit = use_handler(
        (
            original.as_ref().map(Rc::as_ptr),
            change.clone(),
            leave.clone(),
        ),
        move |edit, (_, change, leave)| match (edit, original.clone()) {
            (Edit::Load(scenario), _) => leave.emit(scenario),
            (edit, Some(original)) => change.emit(Change::Edit { original, edit }),
            (_, None) => {}
        },
    );

    let scenario = slide
        .figure
        .as_ref()
        .map(|figure| changes.applied_to(&figure.scenario));
    let figure = slide.figure.as_ref().zip(scenario.clone()).map(|(figure, scenario)| html! {
        <figure aria-label={figure.label.clone()}>
            <ContextProvider<Lab> context={Lab { scenario, edit, is_dragging: changes.is_dragging, ..outer }}>
                { mount::<Parts>() }
            </ContextProvider<Lab>>
            if let Some(message) = changes.refusal.clone() { { alert(&message) } }
        </figure>
    });
    html! {
        <>
            <div class="stage">{ slide_view(slide, figure, format!("{number} {}", changes.resets)) }</div>
            <div class="slide-bar">
                { children.clone() }
                if let Some(scenario) = scenario {
                    { quiet_button("Reset", change.reform(|_| Change::Reset)) }
                    { quiet_button(&format!("Open in {}", scenario.view.label()), always(&leave, scenario.clone())) }
                }
            </div>
        </>
    }
}
