//! What charts must know of the screen: its theme, and when to draw afresh.

use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use crate::plot::Theme;
use crate::ui::browser::{document, element, media_matches, use_listener, window};

const PREFERS_DARK: &str = "(prefers-color-scheme: dark)";

#[derive(Clone, PartialEq)]
pub struct Display {
    pub theme: Theme,
    pub pixel_ratio: f64,
    pub has_fonts: bool,
    pub switch_theme: Callback<MouseEvent>,
}

#[hook]
pub fn use_display() -> Display {
    use_context().expect("the shell provides the display")
}

#[component]
pub fn DisplayProvider(props: &html::ChildrenProps) -> Html {
    let is_dark = use_state_eq(|| media_matches(PREFERS_DARK));
    let pixel_ratio = use_state_eq(|| window().device_pixel_ratio());
    let has_fonts = use_state_eq(|| false);

    let preference = use_memo((), |()| {
        window()
            .match_media(PREFERS_DARK)
            .ok()
            .flatten()
            .expect("the query is valid")
    });
    let set_dark = is_dark.setter();
    use_listener(
        (*preference).clone(),
        "change",
        (move |_| set_dark.set(media_matches(PREFERS_DARK))).into(),
    );
    let set_ratio = pixel_ratio.setter();
    use_listener(
        window(),
        "resize",
        (move |_| set_ratio.set(window().device_pixel_ratio())).into(),
    );
    let set_has_fonts = has_fonts.setter();
    use_effect_with((), move |()| {
        spawn_local(async move {
            for font in ["12px Inter", "bold 12px Inter"] {
                JsFuture::from(document().fonts().load(font)).await.ok();
            }
            set_has_fonts.set(true);
        });
    });
    use_effect_with(*is_dark, |&is_dark| {
        element("html")
            .map(|html| html.set_attribute("data-theme", if is_dark { "dark" } else { "light" }));
    });

    let set_dark = is_dark.setter();
    let context = Display {
        theme: if *is_dark { Theme::Dark } else { Theme::Light },
        pixel_ratio: *pixel_ratio,
        has_fonts: *has_fonts,
        switch_theme: use_callback(*is_dark, move |_, was_dark| set_dark.set(!was_dark)),
    };
    html! { <ContextProvider<Display> {context}>{ props.children.clone() }</ContextProvider<Display>> }
}
