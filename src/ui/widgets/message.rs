//! Errors and notices.

use yew::prelude::*;

fn message(role: &'static str, words: &str, buttons: Html) -> Html {
    html! { <div class="message" {role}><p>{ words }</p>{ buttons }</div> }
}

/// Something is wrong: the words name the place and the cause.
pub fn alert(words: &str) -> Html {
    alert_with(words, Html::default())
}

pub fn alert_with(words: &str, buttons: Html) -> Html {
    message("alert", words, buttons)
}

/// Something was repaired or decided for the user.
pub fn notice(words: &str) -> Html {
    notice_with(words, Html::default())
}

pub fn notice_with(words: &str, buttons: Html) -> Html {
    message("status", words, buttons)
}
