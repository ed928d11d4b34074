//! Share: the view as a link, an iframe or a slide, and the whole page as one file.

use yew::prelude::*;

use super::browser::{download_text, element, window};
use super::hooks::{always, use_value};
use super::lab::use_lab;
use super::mount::mount_with;
use super::widgets::{CopyBox, Dialog, Menu, alert_with, button};
use crate::deck::slide_text;
use crate::scenario::{MAX_DECK_BYTES, MAX_LINK_BYTES, Part, Scenario, View};

const OFFLINE_FILE: &str = "markov-risk-lab.html";
const FRAME_HEIGHT_PX: u32 = 560;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Link,
    Frame,
    Slide,
}

impl Form {
    fn title(self) -> &'static str {
        match self {
            Self::Link => "Copy the link",
            Self::Frame => "Embed in a page",
            Self::Slide => "Copy this view as a slide",
        }
    }

    fn of(view: View) -> &'static [Self] {
        match view {
            View::Explore | View::Gap => &[Self::Link, Self::Frame, Self::Slide],
            View::Lecture => &[Self::Link, Self::Frame],
            View::Data => &[Self::Link],
        }
    }

    /// `None` if it would be too long to be opened again.
    fn text(self, scenario: &Scenario, parts: &[Part]) -> Option<String> {
        let address = |parts: &[Part]| {
            let link = scenario.showing(parts.to_vec()).to_link();
            let page = window().location().href().unwrap_or_default();
            let site = page.split('#').next().unwrap_or_default();
            (link.len() <= MAX_LINK_BYTES).then(|| format!("{site}#{link}"))
        };
        match self {
            Self::Link => address(&[]),
            Self::Frame => Some(format!(
                r#"<iframe src="{}" title="Markov Risk Lab" height="{FRAME_HEIGHT_PX}" style="width: 100%; border: 0" allowfullscreen></iframe>"#,
                address(parts)?.replace('&', "&amp;")
            )),
            Self::Slide => {
                Some(slide_text(scenario, parts)).filter(|text| text.len() <= MAX_DECK_BYTES)
            }
        }
    }
}

/// Where an address of this page works, if that is not everywhere.
fn reach() -> Option<&'static str> {
    let location = window().location();
    let host = location.hostname().unwrap_or_default();
    if location
        .protocol()
        .is_ok_and(|protocol| protocol == "file:")
    {
        Some(
            "This address names a file, so it works only on this computer. Others can put the part from # on after the address of their own copy.",
        )
    } else if host.ends_with("localhost")
        || host.starts_with("127.")
        || ["[::1]", "0.0.0.0"].contains(&&*host)
    {
        Some(
            "This address works only on this computer, while its server runs. Others can put the part from # on after the address of any copy of this page.",
        )
    } else {
        None
    }
}

/// What a link to this view holds.
fn contents(scenario: &Scenario) -> &'static str {
    match scenario.view {
        View::Explore | View::Gap => "It holds every setting, so others see the same numbers.",
        View::Lecture if scenario.presentation.deck.is_some() => {
            "It holds your whole deck, answers included, and opens this slide as written. Some mail and chat programs cut a long link: send the deck’s file there."
        }
        View::Lecture => {
            "It opens this slide as written. To share a figure that you have changed, open it in its own view first."
        }
        View::Data => {
            "It opens this view. A file that you opened stays on this computer, and is no part of the link."
        }
    }
}

#[component]
pub fn ShareMenu() -> Html {
    let view = use_lab().scenario.view;
    let (form, set_form) = use_value();
    html! {
        <>
            <Menu label="Share">
                for &form in Form::of(view) {
                    { button(form.title(), always(&set_form, Some(form))) }
                }
                if element("html[data-single-file]").is_none() {
                    <a href={OFFLINE_FILE} download={OFFLINE_FILE}>{ "Download this page, to use offline" }</a>
                }
            </Menu>
            if let Some(form) = form {
                <Dialog class="share" title={form.title()} on_close={always(&set_form, None)}>
                    { mount_with::<Shared>(SharedProps { form }) }
                </Dialog>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct SharedProps {
    form: Form,
}

#[component]
fn Shared(&SharedProps { form }: &SharedProps) -> Html {
    let scenario = use_lab().scenario;
    let (ticked, tick) = use_value::<Option<Vec<Part>>>();
    let chosen = ticked.unwrap_or_else(|| scenario.main_parts());
    let offered = if form == Form::Link {
        Vec::new()
    } else {
        scenario.offered_parts()
    };
    let choice = |&part: &Part| {
        let toggled = offered
            .iter()
            .copied()
            .filter(|other| chosen.contains(other) != (*other == part));
        let toggled: Vec<_> = toggled.collect();
        html! {
            <label>
                // With nothing chosen, a link would show the whole page.
                <input type="checkbox" checked={chosen.contains(&part)} disabled={toggled.is_empty()}
                    onchange={always(&tick, Some(toggled.clone()))} />
                { part.title() }
            </label>
        }
    };
    let group = |legend: &'static str, is_control: bool| {
        html! {
            <fieldset>
                <legend class="heading">{ legend }</legend>
                <div class="choices">{ for offered.iter().filter(|part| part.is_control() == is_control).map(choice) }</div>
            </fieldset>
        }
    };
    html! {
        <>
            if !offered.is_empty() { { group("Panels", false) }{ group("Controls", true) } }
            if let Some(text) = form.text(&scenario, &chosen) {
                <CopyBox label="Text to copy" {text} />
                if form == Form::Slide {
                    <p>{ "Paste it into a file whose name ends in .md, one slide after another, and open that file here." }</p>
                } else {
                    <p>{ contents(&scenario) }</p>
                    if let Some(reach) = reach() { <p>{ reach }</p> }
                }
            } else {
                { alert_with("This chain is past the limit of 1 MB for a link, or 100 kB for a deck. Share it as a file.", button("Save the file", (move |_| _ = download_text("chain.json", "application/json", &scenario.to_file())).into())) }
            }
        </>
    }
}
