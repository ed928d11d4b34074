//! The Lecture view: the built-in deck or the user's own, one slide at a time.

mod navigation;
mod prose;
mod slide;

use std::rc::Rc;

use navigation::Navigation;
use prose::prose;
use slide::slide_view;
use yew::prelude::*;

use crate::deck::Deck;
use crate::scenario::{Edit, Named};
use crate::session::Action;
use crate::ui::browser::window;
use crate::ui::context::{Lab, SessionHandle, use_lab, use_session};
use crate::ui::hooks::sets;
use crate::ui::panels::parts::Parts;
use crate::ui::widgets::{alert_with, button, quiet_button};

const MOST_FLAWS: usize = 3;

#[component]
pub fn Lecture() -> Html {
    let (lab, SessionHandle { session, dispatch }) = (use_lab(), use_session());
    let number = session.scenario().presentation.slide;
    use_effect_with(number, |_| window().scroll_to_with_x_and_y(0.0, 0.0));
    let edit = use_callback(
        (lab.edit.clone(), dispatch.clone()),
        |edit, (page, dispatch)| match edit {
            Edit::Load(_) | Edit::Visit(_) => page.emit(edit),
            _ => dispatch.emit(Action::EditFigure(edit)),
        },
    );
    let excused = use_state(|| None::<Option<Rc<str>>>);
    let Some(lecture) = session.lecture() else {
        return Html::default();
    };
    let Deck { slides, flaws } = match &*lecture.deck {
        Ok(deck) => deck,
        Err(mistake) => {
            return trouble(
                mistake,
                "Back to the built-in lecture",
                lab.on(Edit::CloseDeck),
            );
        }
    };
    let Some(slide) = slides.get(number) else {
        let message = format!(
            "There is no slide {}: the last is slide {}.",
            number + 1,
            slides.len()
        );
        return trouble(&message, "Go to the first slide", lab.on(Edit::Slide(0)));
    };
    let titles: Vec<_> = slides.iter().map(|slide| prose(&slide.heading)).collect();
    let figure = slide.figure.as_ref().zip(session.figure().cloned()).map(|(figure, scenario)| html! {
        <figure aria-label={figure.label.clone()}>
            <ContextProvider<Lab> context={Lab { scenario, edit, ..lab }}><Parts /></ContextProvider<Lab>>
        </figure>
    });
    let text = session.scenario().presentation.deck.clone();
    let shows_flaws = !flaws.is_empty() && excused.as_ref() != Some(&text);
    html! {
        <div class="lecture">
            if shows_flaws { { trouble(&flaws[..flaws.len().min(MOST_FLAWS)].join(" "), "Go on with the deck as it is", sets(&excused, Some(text))) } }
            <div class="stage">{ slide_view(slide, figure, format!("{number} {}", lecture.resets)) }</div>
            <div class="slide-bar">
                <Navigation {titles} current={number} />
                if let Some(scenario) = session.figure() {
                    { quiet_button("Reset", dispatch.reform(|_| Action::ResetFigure)) }
                    { quiet_button(&format!("Open in {}", scenario.view.label()), lab.on(Edit::Visit(scenario.clone()))) }
                }
            </div>
        </div>
    }
}

fn trouble(message: &str, way_out: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <div class="troubles">
            { alert_with(message, button(way_out, onclick)) }
        </div>
    }
}
