//! The counts, the chain that fits them, and each estimator's guess at the next symbol.

use std::rc::Rc;

use itertools::Itertools;
use markov_risk::fit::highest_order;
use yew::prelude::*;

use crate::job::data::{Findings, Fit};
use crate::plot::Ink;
use crate::plot::number::grouped;
use crate::scenario::{Edit, key};
use crate::ui::context::Lab;
use crate::ui::panels::spectrum::gap_readouts;
use crate::ui::widgets::{Choice, Select};
use crate::ui::widgets::{
    Panel, aside, estimator_heading, named_select, notice, placeholder, probability_text,
    quiet_button, readout, term,
};

/// Rows and columns.
const MOST_AT_FIRST: usize = 16;

const COUNTS: &str =
    "How often the state of each column came straight after the context of each row.";
const FITTED: &str = "Each count divided by its row’s total, after adding 1 to every count if add-one is chosen. It is an estimate: its gap is exact for this chain, not for the true one.";

/// A row's heading, the start of its readouts' names, and its numbers.
type GridRow = (Html, String, Vec<f64>);

/// Each cell is shaded by its share of its row.
fn grid(label: &str, fit: &Fit, rows: Vec<GridRow>, most: usize, text: fn(f64) -> String) -> Html {
    let row = |(heading, name, values): GridRow| {
        let total = values.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        html! {
            <tr>
                { heading }
                for (column, &value) in values.iter().enumerate().take(most) {
                    <td style={format!("--shade: {:.3}", value / total)}>
                        { readout(&format!("{name}-{}", column + 1), value, &text(value)) }
                    </td>
                }
            </tr>
        }
    };
    html! {
        <div class="scrolls" tabindex="0" role="group" aria-label={label.to_owned()}>
            <table class="shaded">
                <thead>
                    <tr>
                        <td class="aside">{ "to" }</td>
                        for (state, name) in fit.counts.states.iter().enumerate().take(most) {
                            <th scope="col" style={format!("--ink: {}", Ink::State(state).css())}>{ short_name(name) }</th>
                        }
                    </tr>
                </thead>
                <tbody>{ for rows.into_iter().map(row) }</tbody>
            </table>
        </div>
    }
}

fn short_name(name: &str) -> Html {
    html! { <span title={name.to_owned()}>{ name }</span> }
}

fn by_context(
    fit: &Fit,
    name: &str,
    most: usize,
    values: impl Fn(usize) -> Vec<f64>,
) -> Vec<GridRow> {
    let row = |(row, context): (usize, &String)| {
        let heading = html! { <th scope="row">{ short_name(context) }</th> };
        (heading, format!("{name}-{}", row + 1), values(row))
    };
    fit.contexts
        .iter()
        .enumerate()
        .take(most)
        .map(row)
        .collect()
}

fn next_step(findings: &Findings) -> Html {
    let (fit, overview) = (&findings.fit, &findings.overview);
    let lanes = findings.lanes().filter(|it| it.1.order == fit.counts.order);
    let rows = lanes.filter_map(|(kind, lane)| {
        let name = format!("next-{}", kind.key());
        Some((estimator_heading(kind), name, lane.next.clone()?))
    });
    let rows = rows.collect_vec();
    if rows.is_empty() {
        return placeholder("The guesses come when the race is over.");
    }
    let seen = &overview.ending[overview.ending.len().saturating_sub(fit.counts.order)..];
    let mut names = seen.iter().map(|&it| &overview.states[usize::from(it)]);
    let context = match seen {
        [] => "With no memory, these are the probabilities of what comes next.".into(),
        _ => format!(
            "The data ends in “{}”. These are the probabilities of what comes next.",
            names.join(" ")
        ),
    };
    html! { <>{ grid("Guesses", fit, rows, usize::MAX, probability_text) }{ aside(&context) }</> }
}

/// `show_all` is there for as long as large tables are cut short.
pub fn fit_panels(
    lab: &Lab,
    findings: &Findings,
    is_stale: bool,
    show_all: Option<Callback<MouseEvent>>,
) -> Html {
    let fit = &findings.fit;
    let (counts, states) = (&fit.counts, fit.counts.states.len());
    let show_all = show_all.filter(|_| counts.rows.len().max(states) > MOST_AT_FIRST);
    let most = show_all.as_ref().map_or(usize::MAX, |_| MOST_AT_FIRST);
    let counted = by_context(fit, "count", most, |row| {
        counts.rows[row].iter().map(|&count| count as f64).collect()
    });
    let highest = highest_order(states);
    let orders = (0..=highest).map(|order| Choice::new(order, order, format!("order {order}")));
    let order_select = html! {
        <Select<usize> name={key::FIT_ORDER} label="at" choices={orders.collect_vec()} chosen={lab.scenario.fit.order.min(highest)}
            on_choose={lab.edit.reform(Edit::FitOrder)} />
    };
    let (edit, scenario, found) = (lab.edit.clone(), lab.scenario.clone(), findings.clone());
    let explore = move |_| {
        if let Some(explored) = found.explored(&scenario) {
            edit.emit(Edit::Visit(Rc::new(explored)));
        }
    };
    html! {
        <>
            <Panel class="counts" title={term(COUNTS, "Counts")} tools={order_select} {is_stale}>
                { grid("Counts", fit, counted, most, |count| grouped(count as u64)) }
                if let Some(onclick) = show_all {
                    { quiet_button(&format!("Show all {} × {states}", counts.rows.len()), onclick) }
                }
                if let Some(remark) = &fit.remark { { notice(remark) } }
            </Panel>
            <Panel class="fitted" title={term(FITTED, "Fitted chain and gap")} {is_stale}
                tools={named_select(key::FIT_RULE, "by", lab.scenario.fit.rule, lab.edit.reform(Edit::FitRule))}>
                if let Some((chain, spectrum)) = &fit.chain {
                    { grid("Fitted probabilities", fit, by_context(fit, "fitted", most, |row| chain.row(row).to_vec()), most, probability_text) }
                    { gap_readouts(spectrum) }
                    <button class="primary" disabled={is_stale} onclick={explore}>{ "See how much data it needs, in Explore" }</button>
                } else {
                    { placeholder("A chain needs at least two states.") }
                }
            </Panel>
            <Panel class="guesses" title={html! { "The next step" }} {is_stale}>{ next_step(findings) }</Panel>
        </>
    }
}
