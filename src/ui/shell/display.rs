//! Follows the screen and the theme, and remembers the theme that the user chose.

use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Storage;
use yew::prelude::*;

use crate::plot::Theme;
use crate::ui::browser::{document, element, window};
use crate::ui::context::Display;
use crate::ui::hooks::use_listener;

const PREFERS_DARK: &str = "(prefers-color-scheme: dark)";
const STORED_THEME: &str = "markov-risk-lab:theme";

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

fn name(theme: Theme) -> &'static str {
    match theme {
        Theme::Light => "light",
        Theme::Dark => "dark",
    }
}

fn stored_theme() -> Option<Theme> {
    let stored = storage()?.get_item(STORED_THEME).ok()??;
    [Theme::Light, Theme::Dark]
        .into_iter()
        .find(|&theme| name(theme) == stored)
}

/// The display, and a handler that switches its theme. That choice stands until the system's own
/// theme changes.
#[hook]
pub fn use_display() -> (Display, Callback<MouseEvent>) {
    let (chosen, has_fonts) = (use_state(stored_theme), use_state(|| false));
    let preference = use_memo((), |()| {
        window()
            .match_media(PREFERS_DARK)
            .ok()
            .flatten()
            .expect("the query is valid")
    });
    let refresh = use_force_update();
    use_listener(
        &window(),
        &["resize"],
        Callback::from(move |_| refresh.force_update()),
    );
    let choose = chosen.setter();
    let choose = Callback::from(move |theme: Option<Theme>| {
        choose.set(theme);
        storage().map(|storage| match theme {
            Some(theme) => storage.set_item(STORED_THEME, name(theme)),
            None => storage.remove_item(STORED_THEME),
        });
    });
    use_listener(&preference, &["change"], choose.reform(|_| None));
    let fonts = has_fonts.setter();
    use_effect_with((), |()| {
        spawn_local(async move {
            for font in ["12px Inter", "bold 12px Inter"] {
                JsFuture::from(document().fonts().load(font)).await.ok();
            }
            fonts.set(true);
        });
    });

    let preferred = if preference.matches() {
        Theme::Dark
    } else {
        Theme::Light
    };
    let theme = chosen.unwrap_or(preferred);
    use_effect_with(theme, |&theme| {
        element("html").map(|html| html.set_attribute("data-theme", name(theme)));
    });
    let other = if theme == Theme::Dark {
        Theme::Light
    } else {
        Theme::Dark
    };
    let display = Display {
        theme,
        pixel_ratio: window().device_pixel_ratio(),
        has_fonts: *has_fonts,
    };
    (
        display,
        choose.reform(move |_| Some(other).filter(|&other| other != preferred)),
    )
}
