//! A typed value for a key of the link. A wrong one stays in the box, beside its cause.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::alert;
use crate::scenario::Edit;
use crate::ui::browser::value_of;
use crate::ui::hooks::{use_on_change, use_value};
use crate::ui::lab::use_lab;

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub link_key: AttrValue,
    pub label: AttrValue,
    /// The value as shown. It must read back as the same value.
    pub text: AttrValue,
}

#[component]
pub fn Field(props: &FieldProps) -> Html {
    let lab = use_lab();
    let input = use_node_ref();
    let (refusal, set_refusal) = use_value::<Option<String>>();

    // The box is written only when the value changes, so that nothing else disturbs the typing.
    let (node, forgive) = (input.clone(), set_refusal.clone());
    use_on_change(props.text.clone(), move |text| {
        node.cast::<HtmlInputElement>()
            .inspect(|input| input.set_value(text));
        forgive.emit(None);
    });
    let key = props.link_key.clone();
    let onchange =
        set_refusal.reform(move |event| lab.try_edit(Edit::set(&key, value_of(&event))).err());
    html! {
        <>
            <input type="text" class="field" ref={input} aria-label={&props.label} spellcheck="false" autocomplete="off"
                aria-invalid={refusal.is_some().to_string()} {onchange} />
            if let Some(message) = refusal { { alert(&message) } }
        </>
    }
}
