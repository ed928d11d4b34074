//! The buttons under the grid: states, one-click changes, the order, and saving.

use markov_risk::chain::MAX_CONTEXTS;
use markov_risk::chain::transform::Transform;
use yew::prelude::*;

use super::hooks::{Reshaper, use_reshaper};
use super::saved::SaveButton;
use crate::scenario::Reshape;
use crate::ui::browser::{entropy, value_of};
use crate::ui::context::use_lab;
use crate::ui::hooks::always;
use crate::ui::panels::transformer::use_transformer;
use crate::ui::widgets::{Menu, button, quiet_button};

#[component]
pub fn Toolbar() -> Html {
    let (reshaper, refusal) = use_reshaper();
    let transform = use_transformer(reshaper.refuse.clone());
    html! {
        <>
            <div class="button-row table-tools">
                { quiet_button("Add a state", reshaper.on(Reshape::AddState)) }
                <Menu label="Remove…"><Removals reshaper={reshaper.clone()} /></Menu>
                <Menu label="Change…"><Changes {reshaper} {transform} /></Menu>
                <SaveButton />
            </div>
            { refusal }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct RemovalsProps {
    reshaper: Reshaper,
}

#[component]
fn Removals(RemovalsProps { reshaper }: &RemovalsProps) -> Html {
    let table = use_lab().scenario.table.clone();
    html! {
        for (state, name) in table.names.iter().enumerate() {
            { button(&format!("Remove state {name}"), reshaper.on(Reshape::RemoveState(state))) }
        }
    }
}

#[derive(PartialEq, Properties)]
struct ChangesProps {
    reshaper: Reshaper,
    transform: Callback<Transform>,
}

#[component]
fn Changes(
    ChangesProps {
        reshaper,
        transform,
    }: &ChangesProps,
) -> Html {
    use Transform::{
        DrawRandom, EmbedBesideSticky, MakeLazy, MakeReversible, RescaleRows, Transpose,
    };
    let table = use_lab().scenario.table.clone();
    let seed = entropy().into();
    let changes = [
        ("Rescale rows", "divide each row by its sum", RescaleRows),
        ("Transpose", "swap rows and columns", Transpose),
        ("Make lazy", "stay put half of the time", MakeLazy),
        (
            "Make reversible",
            "average with the time reversal",
            MakeReversible,
        ),
        (
            "Draw a random chain",
            "on the same states",
            DrawRandom { seed },
        ),
        (
            "Embed beside a sticky state",
            "as in the paper’s (44)",
            EmbedBesideSticky,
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
                <button class="change" aria-label={label} aria-description={effect} onclick={always(transform, change)}>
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
