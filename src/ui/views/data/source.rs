//! Where the data comes from, and the ways to read it differently.

use itertools::Itertools;
use markov_io::import::{Layout, Options};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::job::data::{Overview, SAMPLE_CREDIT};
use crate::plot::number::grouped;
use crate::ui::browser::value_of;
use crate::ui::open::{Action, Input, Opened, open_buttons, repair_buttons, use_opened};
use crate::ui::widgets::{aside, notice_with, quiet_button, readout};

/// The file and the column, for the foot of a saved picture.
pub fn description(opened: &Opened) -> String {
    let data = opened.data();
    let name = data.blob.as_ref().map_or(SAMPLE_CREDIT, |_| data.name());
    let overview = opened.findings().map(|findings| &findings.overview);
    match overview.and_then(|it| it.columns.get(it.column?)) {
        Some(column) => format!("{name}  Column: {}", column.name),
        None => name.into(),
    }
}

fn size(overview: &Overview) -> Html {
    let count =
        |quantity: &'static str, value: u64| readout(quantity, value as f64, &grouped(value));
    let states = overview.states.len() as u64;
    html! {
        <p class="hint">
            { count("symbols", overview.length) }{ " symbols over " }{ count("states", states) }
            { if states == 1 { " state" } else { " states" } }
            if overview.runs > 1 { { ", in " }{ count("stretches", overview.runs) }{ " unbroken stretches" } }
            { "." }
        </p>
    }
}

#[component]
pub fn SourceControls() -> Html {
    let opened = use_opened();
    let (data, act) = (opened.data(), &opened.act);
    let overview = opened.findings().map(|findings| &*findings.overview);
    let column = overview.and_then(|overview| overview.column);
    let extra_states = data.source.options.extra_states.join(", ");

    // A reading that fails or is cancelled puts the controls back.
    let (select, field) = (use_node_ref(), use_node_ref());
    let (select_node, field_node) = (select.clone(), field.clone());
    let settled = (!opened.is_stale).then_some((column, extra_states));
    use_effect_with(settled, move |settled| {
        if let Some((column, extra_states)) = settled {
            let chosen = column.map_or(-1, |column| column as i32);
            (select_node.cast::<HtmlSelectElement>()).inspect(|it| it.set_selected_index(chosen));
            (field_node.cast::<HtmlInputElement>()).inspect(|it| it.set_value(extra_states));
        }
    });
    let rereading = |change: fn(&mut Options, String)| {
        let data = data.clone();
        act.reform(move |event: Event| {
            let mut input = data.clone();
            change(&mut input.source.options, value_of(&event));
            Action::Read(input)
        })
    };
    let on_column = rereading(|options, value| {
        options.layout = value.parse().ok().map(Layout::Column);
        options.extra_states.clear();
    });
    let on_states = rereading(|options, value| {
        let names = value.split(',').map(str::trim).filter(|it| !it.is_empty());
        options.extra_states = names.map(Into::into).collect_vec();
    });

    let is_sample = data.blob.is_none();
    let columns = overview.map_or(&[][..], |overview| &overview.columns);
    // The sample as it comes needs no word on how it was read.
    let notices = overview.filter(|_| *data != Input::default());
    html! {
        <section class="controls" aria-label="The data">
            <div>
                <h2>{ if is_sample { "A sample: Seattle’s weather" } else { data.name() } }</h2>
                { overview.map(size) }
                if is_sample { { aside(SAMPLE_CREDIT) } }
            </div>
            <div class="button-row">{ open_buttons(act) }</div>
            if is_sample {
                <p class="hint">
                    { "Bring your own observations: a column of a table, a list of states, or letters such as DNA. " }
                    { "Drop or paste them anywhere on the page." }
                </p>
            }
            <div class="reading-options">
                if column.is_some() && columns.len() > 1 {
                    <label for="data-column">{ "Column" }</label>
                    <select id="data-column" ref={select} onchange={on_column}>
                        for (index, each) in columns.iter().enumerate() {
                            <option value={index.to_string()} selected={column == Some(index)}>
                                { &each.name }{ (!each.could_be_states).then_some(" (too many values)") }
                            </option>
                        }
                    </select>
                }
                <label for="data-states">{ "Unseen states" }</label>
                <input id="data-states" type="text" ref={field} placeholder="none, or a list: x, y"
                    spellcheck="false" autocomplete="off" onchange={on_states} />
            </div>
            for notice in notices.iter().flat_map(|overview| &overview.notices) {
                { notice_with(&notice.message, repair_buttons(act, data, &notice.repairs)) }
            }
            <p class="aside privacy">
                { "Nothing leaves this browser. A link does not carry the data, and a reload brings back the sample. " }
                if !is_sample {
                    { quiet_button("Show the sample", act.reform(|_| Action::Read(Input::default()))) }
                }
            </p>
        </section>
    }
}
