//! One slide: its claim, its prose, its figure and its questions.

use yew::prelude::*;

use super::prose::prose;
use crate::deck::{Question, Slide};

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
pub fn slide_view(slide: &Slide, figure: Option<Html>, key: String) -> Html {
    html! {
        <article {key} class={classes!("slide", figure.is_some().then_some("with-figure"))}>
            <h2 class="claim">{ prose(&slide.heading) }</h2>
            <div class="prose" tabindex="0" role="group" aria-label="Text of the slide">{ prose(&slide.prose) }</div>
            { figure }
            <div class="questions">{ for slide.questions.iter().map(question) }</div>
        </article>
    }
}
