//! The Lecture view: the built-in deck or the user's own, one slide at a time.

mod game;
mod navigation;
mod prose;
mod stage;

pub use game::GamePanel;
use navigation::{Navigation, NavigationProps};
use prose::prose;
use stage::{Stage, StageProps};
use yew::prelude::*;

use super::lab::use_lab;
use crate::deck::{Deck, LECTURE, Question, Slide};
use crate::scenario::{Edit, key};
use crate::ui::hooks::use_derived;
use crate::ui::mount::mount_with;
use crate::ui::widgets::{alert_with, button};

#[component]
pub fn Lecture() -> Html {
    let lab = use_lab();
    let presentation = &lab.scenario.presentation;
    let deck = use_derived(presentation.deck.clone(), |own| {
        Deck::read(own.as_deref().unwrap_or(LECTURE))
    });
    let slides = match &*deck {
        Ok(deck) => &deck.slides,
        Err(mistake) => {
            return dead_end(
                mistake,
                "Back to the built-in lecture",
                lab.on(Edit::CloseDeck),
            );
        }
    };
    let Some(slide) = slides.get(presentation.slide) else {
        let message = format!(
            "There is no slide {}: the last is slide {}.",
            presentation.slide + 1,
            slides.len()
        );
        return dead_end(
            &message,
            "Go to the first slide",
            lab.on(Edit::set(key::SLIDE, 1)),
        );
    };
    let titles: Vec<_> = slides.iter().map(|slide| prose(&slide.heading)).collect();
    let stage = StageProps {
        slide: slide.clone(),
        number: presentation.slide,
        children: mount_with::<Navigation>(NavigationProps { titles }),
    };
    html! { <div class="lecture">{ mount_with::<Stage>(stage) }</div> }
}

fn dead_end(message: &str, way_out: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <div class="troubles">
            { alert_with(message, button(way_out, onclick)) }
        </div>
    }
}

fn question(Question { prompt, answer }: &Question) -> Html {
    html! {
        if answer.is_empty() {
            <div class="question">{ prose(prompt) }</div>
        } else {
            <details class="question">
                <summary>{ prose(prompt) }</summary>
                <div class="answer">{ prose(answer) }</div>
            </details>
        }
    }
}

/// A slide around its live figure. A new `key` folds its answers again.
fn slide_view(slide: &Slide, figure: Option<Html>, key: String) -> Html {
    html! {
        <article {key} class={classes!("slide", figure.is_some().then_some("with-figure"))}>
            <h2 class="claim">{ prose(&slide.heading) }</h2>
            <div class="prose" tabindex="0" role="group" aria-label="Text of the slide">{ prose(&slide.prose) }</div>
            { figure }
            <div class="questions">{ for slide.questions.iter().map(question) }</div>
        </article>
    }
}
