//! The usual paragraphs and cells of text.

use yew::prelude::*;

pub const COMPUTING: &str = "Computing…";
pub const FAULTY_LINK: &str = "Nothing is computed from a faulty link.";

fn paragraph(class: &'static str, words: &str) -> Html {
    html! { <p {class}>{ words }</p> }
}

pub fn aside(words: &str) -> Html {
    paragraph("aside", words)
}

pub fn hint(words: &str) -> Html {
    paragraph("hint", words)
}

/// Stands where a result would, and says why there is none.
pub fn placeholder(reason: &str) -> Html {
    paragraph("placeholder", reason)
}

pub fn column_heading(words: impl Into<Html>) -> Html {
    html! { <th scope="col">{ words.into() }</th> }
}

/// An entry of a `<dl>`.
pub fn fact(name: Html, value: Html) -> Html {
    html! { <div><dt>{ name }</dt><dd>{ value }</dd></div> }
}
