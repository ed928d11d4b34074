//! A typed value for a key of the link. A wrong one stays in the box, beside its cause.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Alert;
use crate::scenario::Edit;
use crate::ui::browser::value_of;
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
    let refusal = use_state_eq(|| None);

    // The box is written only when the value changes, so that nothing else disturbs the typing.
    let (node, set_refusal) = (input.clone(), refusal.setter());
    use_effect_with(props.text.clone(), move |text| {
        node.cast::<HtmlInputElement>()
            .inspect(|input| input.set_value(text));
        set_refusal.set(None);
    });
    let (key, set_refusal) = (props.link_key.clone(), refusal.setter());
    let onchange = move |event: Event| {
        let edit = Edit::set(&key, value_of(&event));
        let refusal = lab.scenario.edited(&edit).err();
        if refusal.is_none() {
            lab.edit.emit(edit);
        }
        set_refusal.set(refusal);
    };
    html! {
        <>
            <input type="text" class="field" ref={input} aria-label={&props.label} spellcheck="false" autocomplete="off"
                aria-invalid={refusal.is_some().to_string()} {onchange} />
            if let Some(message) = (*refusal).clone() { <Alert {message} /> }
        </>
    }
}
