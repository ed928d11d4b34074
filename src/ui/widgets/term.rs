//! A word that explains itself under the pointer, on focus, or at a touch.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::menu::use_id;

#[derive(PartialEq, Properties)]
pub struct TermProps {
    /// One sentence.
    pub meaning: AttrValue,
    pub children: Html,
}

#[component]
pub fn Term(props: &TermProps) -> Html {
    let id = use_id();
    let tip = use_node_ref();
    let show = use_callback(tip.clone(), |shown, tip| {
        tip.cast::<HtmlElement>()
            .map(|tip| tip.toggle_popover_with_force(shown));
    });
    html! {
        <span onmouseenter={show.reform(|_| true)} onmouseleave={show.reform(|_| false)}>
            <span class="term" tabindex="0" aria-describedby={&id} style={format!("anchor-name: --{id}")}
                onfocus={show.reform(|_| true)} onblur={show.reform(|_| false)}>
                { props.children.clone() }
            </span>
            <span class="tip" role="tooltip" popover="auto" ref={tip} style={format!("position-anchor: --{id}")} {id}>
                { &props.meaning }
            </span>
        </span>
    }
}
