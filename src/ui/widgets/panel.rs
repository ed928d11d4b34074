//! A titled part of a view.

use yew::prelude::*;

use super::use_staleness;

#[derive(PartialEq, Properties)]
pub struct PanelProps {
    pub class: Classes,
    pub title: Html,
    /// Controls beside the title.
    #[prop_or_default]
    pub tools: Html,
    /// Dims the results if they stay out of date for more than a moment.
    #[prop_or_default]
    pub is_stale: bool,
    pub children: Html,
}

#[component]
pub fn Panel(props: &PanelProps) -> Html {
    let staleness = use_staleness(props.is_stale);
    html! {
        <section class={classes!("panel", props.class.clone())}>
            <div class="panel-head"><h2>{ props.title.clone() }</h2>{ props.tools.clone() }</div>
            <div class={classes!("panel-body", staleness)}>{ props.children.clone() }</div>
        </section>
    }
}
