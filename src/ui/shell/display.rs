//! What charts must know of the screen: its theme, and when to draw afresh.

use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use crate::plot::Theme;
use crate::ui::browser::{document, element, window};
use crate::ui::hooks::{use_derived, use_handler, use_listener, use_on_change, use_value};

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
    let (chosen_theme, choose_theme) = use_value();
    let (has_fonts, set_has_fonts) = use_value();
    let refresh = use_force_update();
    let on_change = Callback::from(move |_| refresh.force_update());
    let preference = use_derived((), |()| {
        window()
            .match_media(PREFERS_DARK)
            .ok()
            .flatten()
            .expect("the query is valid")
    });
    use_listener(&window(), &["resize"], on_change.clone());
    use_listener(&preference, &["change"], on_change);
    use_derived((), |()| {
        spawn_local(async move {
            for font in ["12px Inter", "bold 12px Inter"] {
                JsFuture::from(document().fonts().load(font)).await.ok();
            }
            set_has_fonts.emit(true);
        });
    });

    // The user's choice stands until the system's own changes.
    let prefers_dark = preference.matches();
    let forget_choice = choose_theme.clone();
    use_on_change(prefers_dark, move |_| forget_choice.emit(None));
    let is_dark = chosen_theme.unwrap_or(prefers_dark);
    use_on_change(is_dark, |&is_dark| {
        element("html")
            .map(|html| html.set_attribute("data-theme", if is_dark { "dark" } else { "light" }));
    });
    let switch_theme = use_handler(is_dark, move |_, was_dark| {
        choose_theme.emit(Some(!was_dark))
    });
    Display {
        theme: if is_dark { Theme::Dark } else { Theme::Light },
        pixel_ratio: window().device_pixel_ratio(),
        has_fonts,
        switch_theme,
    }
}
