//! Share: the view as a link, an iframe or a slide, and the whole page as one file.

use std::rc::Rc;

use yew::prelude::*;

use super::export::save_chain;
use crate::deck::slide_text;
use crate::scenario::{MAX_DECK_BYTES, MAX_LINK_BYTES, Part, Scenario, ViewProfile};
use crate::ui::browser::{element, window};
use crate::ui::context::use_lab;
use crate::ui::hooks::sets;
use crate::ui::widgets::{CopyBox, Dialog, Menu, alert_with, button, notice_with};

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

    fn of(profile: &ViewProfile) -> Vec<Self> {
        let frame = (!profile.main_parts.is_empty()).then_some(Self::Frame);
        let slide = (!profile.offered_parts.is_empty()).then_some(Self::Slide);
        [Self::Link].into_iter().chain(frame).chain(slide).collect()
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

/// The name of the site's copy in one file, if the build made one and this page is not it.
fn offline_file() -> Option<String> {
    element("html")?.get_attribute("data-offline-file")
}

#[component]
pub fn ShareMenu() -> Html {
    let scenario = use_lab().scenario;
    let forms = use_memo(scenario.view, |_| Form::of(&scenario.profile()));
    let chosen = use_state_eq(|| None);
    html! {
        <>
            <Menu label="Share">
                for &form in forms.iter() {
                    { button(form.title(), sets(&chosen, Some(form))) }
                }
                if let Some(file) = offline_file() {
                    <a href={file.clone()} download={file}>{ "Download this page, to use offline" }</a>
                }
            </Menu>
            if let Some(form) = *chosen {
                <Dialog class="share" title={form.title()} on_close={sets(&chosen, None)}>
                    <Shared {form} />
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
    let ticked = use_state_eq(|| None::<Vec<Part>>);
    let profile = scenario.profile();
    let chosen = (*ticked).clone().unwrap_or(profile.main_parts);
    let offered = if form == Form::Link {
        Vec::new()
    } else {
        profile.offered_parts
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
                    onchange={sets(&ticked, Some(toggled.clone()))} />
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
                    <p>{ profile.link_note }</p>
                    if let Some(reach) = reach() { <p>{ reach }</p> }
                }
            } else {
                { alert_with("This chain is past the limit of 1 MB for a link, or 100 kB for a deck. Share it as a file.", save_button(scenario)) }
            }
        </>
    }
}

fn save_button(scenario: Rc<Scenario>) -> Html {
    button(
        "Save the file",
        Callback::from(move |_| save_chain(&scenario)),
    )
}

/// Says so while the chain is too large for the address.
#[component]
pub fn OversizeNotice() -> Html {
    let scenario = use_lab().scenario;
    // Writing a large link takes too long to be done at each move of a slider.
    let is_oversize = use_memo(scenario.table.clone(), |_| {
        scenario.to_link().len() > MAX_LINK_BYTES
    });
    html! {
        if *is_oversize {
            { notice_with("This chain is past the limit of 1 MB for a link, so the address does not hold it. This tab keeps it, through a reload too; to share it or keep it for longer, save it as a file.", save_button(scenario)) }
        }
    }
}
