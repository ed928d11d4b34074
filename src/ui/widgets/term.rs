//! A word that explains itself under the pointer, on focus, or at a touch.

use markov_risk::estimator::EstimatorKind;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::plot::Ink;
use crate::ui::hooks::{always, use_id};

pub const RISK: &str = "The mean KL divergence from the true distribution of the next state to the estimator’s guess, after n steps.";

pub fn term(meaning: &'static str, words: &str) -> Html {
    html! { <Term {meaning}>{ words }</Term> }
}

/// The head of an estimator's row.
pub fn estimator_heading(kind: EstimatorKind) -> Html {
    let style = format!("color: {}", Ink::Estimator(kind).css());
    html! { <th scope="row" {style}>{ term(kind.explanation(), kind.label()) }</th> }
}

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
    let node = tip.clone();
    let show = Callback::from(move |shown| {
        node.cast::<HtmlElement>()
            .map(|tip| tip.toggle_popover_with_force(shown));
    });
    html! {
        <span onmouseenter={always(&show, true)} onmouseleave={always(&show, false)}>
            <span class="term" tabindex="0" aria-describedby={&id} style={format!("--anchor: --{id}")}
                onclick={always(&show, true)} onfocus={always(&show, true)} onblur={always(&show, false)}>
                { props.children.clone() }
            </span>
            <span class="tip" role="tooltip" popover="auto" ref={tip} style={format!("position-anchor: --{id}")} {id}>
                { &props.meaning }
            </span>
        </span>
    }
}
