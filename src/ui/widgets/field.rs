//! A typed value for a key of the link. A wrong one stays in the box, beside its cause.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::alert;
use crate::scenario::Edit;
use crate::ui::browser::value_of;
use crate::ui::context::use_lab;
use crate::ui::hooks::sets;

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
    let (refusal, is_typing) = (use_state_eq(|| None), use_state_eq(|| false));

    // The box is written only when the value changes, so that nothing else disturbs the typing.
    let (node, forgive) = (input.clone(), refusal.setter());
    use_effect_with(props.text.clone(), move |text| {
        node.cast::<HtmlInputElement>()
            .inspect(|input| input.set_value(text));
        forgive.set(None);
    });
    let (key, refuse, typing) = (props.link_key.clone(), refusal.setter(), is_typing.setter());
    let onchange = move |event| {
        refuse.set(lab.try_edit(Edit::typed(&key, value_of(&event))).err());
        typing.set(false);
    };
    let is_live = !*is_typing && refusal.is_none();
    html! {
        <>
            <input type="text" class="field" ref={input} aria-label={&props.label} spellcheck="false" autocomplete="off"
                aria-invalid={refusal.is_some().to_string()} data-live={is_live.then_some("")}
                oninput={sets(&is_typing, true)} onblur={sets(&is_typing, false)} {onchange} />
            if let Some(message) = &*refusal { { alert(message) } }
        </>
    }
}
