//! The ends and the scale of a letter's slider.

use markov_risk::chain::decimal;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::scenario::{Edit, key};
use crate::ui::browser::value_of;
use crate::ui::context::use_lab;
use crate::ui::hooks::always;
use crate::ui::widgets::{Icon, Menu, alert};

/// A logarithmic slider cannot start at 0.
const FIRST_LOG_END: &str = "1e-6";

#[derive(PartialEq, Properties)]
struct RangeProps {
    letter: char,
}

pub fn range_menu(letter: char) -> Html {
    let form = html! { <RangeForm {letter} /> };
    html! { <Menu label={format!("Range of the slider {letter}")} icon={Icon::Range}>{ form }</Menu> }
}

/// The user's text, which stays while it is wrong.
#[derive(Clone, PartialEq)]
struct Draft {
    low: String,
    high: String,
    log: bool,
}

#[component]
fn RangeForm(&RangeProps { letter }: &RangeProps) -> Html {
    let lab = use_lab();
    let range = lab.scenario.range(letter);
    let typed = use_state_eq(|| None::<Draft>);
    let draft = Option::clone(&typed).unwrap_or_else(|| Draft {
        low: decimal(range.low),
        high: decimal(range.high),
        log: range.log,
    });
    let refusal = use_state_eq(|| None::<String>);
    let (set_refusal, set_draft) = (refusal.setter(), typed.setter());
    let commit = Callback::from(move |draft: Draft| {
        let scale = if draft.log { ",log" } else { "" };
        let edit = Edit::typed(
            key::range_of(letter),
            format!("{},{}{scale}", draft.low, draft.high),
        );
        set_refusal.set(lab.try_edit(edit).err());
        set_draft.set(Some(draft));
    });
    let end = |label: &'static str, text: fn(&mut Draft) -> &mut String| {
        let (mut now, before, typed) = (draft.clone(), draft.clone(), typed.setter());
        let settled = now.clone();
        let oninput = move |event: InputEvent| {
            let mut next = before.clone();
            *text(&mut next) = value_of(&event);
            typed.set(Some(next));
        };
        html! {
            <label>
                { label }
                <input type="text" class="field" value={text(&mut now).clone()} {oninput}
                    onchange={always(&commit, settled)} spellcheck="false" autocomplete="off" />
            </label>
        }
    };
    let now = draft.clone();
    let onchange = commit.reform(move |event: Event| {
        let log = event.target_unchecked_into::<HtmlInputElement>().checked();
        let low = if log && now.low.trim() == "0" {
            FIRST_LOG_END
        } else {
            &now.low
        };
        Draft {
            low: low.into(),
            log,
            ..now.clone()
        }
    });
    html! {
        <div class="range-form">
            { end("From", |draft| &mut draft.low) }
            { end("To", |draft| &mut draft.high) }
            <label><input type="checkbox" checked={draft.log} {onchange} />{ "Logarithmic" }</label>
            if let Some(message) = &*refusal { { alert(message) } }
        </div>
    }
}
