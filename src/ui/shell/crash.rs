//! After a panic Yew cannot draw, so the message is written straight into the document.

use super::address;
use crate::ui::browser::element;

pub fn explain_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| {
        address::write_now();
        if let (Some(notice), Some(cause)) = (element("#crash"), element("#crash code")) {
            cause.set_text_content(Some(&panic.to_string()));
            notice.set_attribute("role", "alert").ok();
            notice.remove_attribute("hidden").ok();
        }
        // Results that no longer follow the controls must not stay on show.
        element("#app").inspect(|app| app.remove());
    }));
}
