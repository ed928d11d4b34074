//! Errors and notices.

use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct MessageProps {
    pub message: AttrValue,
    /// Buttons that act on the message.
    #[prop_or_default]
    pub children: Html,
}

fn message(role: &'static str, props: &MessageProps) -> Html {
    html! { <div class="message" {role}><p>{ &props.message }</p>{ props.children.clone() }</div> }
}

/// Something is wrong: the message names the place and the cause.
#[component]
pub fn Alert(props: &MessageProps) -> Html {
    message("alert", props)
}

/// Something was repaired or decided for the user.
#[component]
pub fn Notice(props: &MessageProps) -> Html {
    message("status", props)
}
