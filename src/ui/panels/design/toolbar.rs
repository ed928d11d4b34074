//! The buttons under the grid: states, one-click changes, the order, and saving.

use std::rc::Rc;

use markov_risk::chain::MAX_CONTEXTS;
use yew::prelude::*;

use super::hooks::{Reshaper, use_reshaper};
use super::saved::SaveButton;
use crate::scenario::Reshape;
use crate::ui::browser::{entropy, value_of};
use crate::ui::context::use_lab;
use crate::ui::panels::experiment::use_results;
use crate::ui::widgets::{Menu, button, quiet_button};

#[component]
pub fn Toolbar() -> Html {
    let (reshaper, refusal) = use_reshaper();
    html! {
        <>
            <div class="button-row table-tools">
                { quiet_button("Add a state", reshaper.on(Reshape::AddState)) }
                <Menu label="Remove…"><Removals reshaper={reshaper.clone()} /></Menu>
                <Menu label="Change…"><Changes {reshaper} /></Menu>
                <SaveButton />
            </div>
            { refusal }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct EntriesProps {
    reshaper: Reshaper,
}

#[component]
fn Removals(EntriesProps { reshaper }: &EntriesProps) -> Html {
    let table = use_lab().scenario.table.clone();
    html! {
        for (state, name) in table.names.iter().enumerate() {
            { button(&format!("Remove state {name}"), reshaper.on(Reshape::RemoveState(state))) }
        }
    }
}

#[component]
fn Changes(EntriesProps { reshaper }: &EntriesProps) -> Html {
    let (table, results) = (use_lab().scenario.table.clone(), use_results());
    let current = results.analysis().filter(|_| !results.exact.is_stale);
    let reversal =
        current.map(|(_, analysis)| Reshape::MakeReversible(Rc::new(analysis.chain.clone())));
    let changes = [
        (
            "Rescale rows",
            "divide each row by its sum",
            Some(Reshape::RescaleRows),
        ),
        (
            "Transpose",
            "swap rows and columns",
            Some(Reshape::Transpose),
        ),
        (
            "Make lazy",
            "stay put half of the time",
            Some(Reshape::MakeLazy),
        ),
        (
            "Make reversible",
            "average with the time reversal",
            reversal,
        ),
        (
            "Draw a random chain",
            "on the same states",
            Some(Reshape::DrawRandom {
                seed: entropy().into(),
            }),
        ),
        (
            "Embed beside a sticky state",
            "as in the paper’s (44)",
            Some(Reshape::EmbedBesideSticky),
        ),
    ];
    let fits = |order: &usize| table.states().max(2).pow(*order as u32) <= MAX_CONTEXTS;
    let apply = reshaper.apply.clone();
    let onchange = move |event: Event| {
        _ = value_of(&event)
            .parse()
            .map(|order| apply.emit(Reshape::Order(order)))
    };
    html! {
        <>
            for (label, effect, change) in changes {
                <button class="change" aria-label={label} aria-description={effect} disabled={change.is_none()}
                    onclick={change.map(|change| reshaper.on(change))}>
                    { label }<span class="aside">{ effect }</span>
                </button>
            }
            <label class="order">
                <span>{ "Order " }<var>{ "m" }</var></span>
                <select aria-label="Order m" {onchange}>
                    for order in (1..).take_while(fits) {
                        <option value={order.to_string()} selected={table.order() == Some(order)}>{ order }</option>
                    }
                </select>
                <span class="aside">{ "past states that the next depends on" }</span>
            </label>
        </>
    }
}
