//! What surrounds the views: the header, the address, undo, the theme and the last resort.

mod address;
mod app;
mod crash;
mod display;
mod export;
mod header;
mod share;
mod store;

use crate::plot::Ink;
use crate::ui::browser::element;

pub fn start_page() {
    crash::explain_panics();
    let (Some(html), Some(root)) = (element("html"), element("#app")) else {
        panic!("index.html has no #app");
    };
    html.set_attribute("style", &Ink::css_variables())
        .expect("style is an attribute");
    yew::Renderer::<app::App>::with_root(root).render();
}
