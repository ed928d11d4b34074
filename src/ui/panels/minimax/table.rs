//! The bounds at the marker, their slopes, and the way to the chains behind them.

use yew::prelude::*;

use super::findings::Findings;
use crate::job::minimax::{Along, Bound, Evidence, Method, Role, Sample, Side};
use crate::plot::Kind;
use crate::plot::minimax::{describe, links};
use crate::plot::number::{count, rounded, setting};
use crate::ui::context::{Lab, use_lab};
use crate::ui::widgets::{Term, column_heading, term, titled_readout, use_staleness};

const SLOPE: &str = "What n × risk gains for each unit of the natural logarithm of the chart’s x, between the computed points on either side of the marker.";

/// The name of a bound's readout.
fn quantity(sample: &Sample, side: Side) -> String {
    let (class, edge) = (
        sample.query.class,
        if side == Side::Lower {
            "floor"
        } else {
            "ceiling"
        },
    );
    match (&sample.query.method, class.order) {
        (Method::Best, 0) => format!("{edge}-independent"),
        (Method::Best, 1) => format!("{edge}-{}", class.states),
        (Method::Best, order) => format!("{edge}-order-{order}"),
        (Method::HiddenCoin(_), _) => format!("coin-{edge}"),
        (Method::Hybrid, _) => format!("hybrid-{edge}"),
        (Method::Cesaro, _) => format!("cesaro-{edge}"),
    }
}

fn caption(marker: &Evidence) -> String {
    let query = &marker.traces[0].samples[0].query;
    let gap = query.class.assumed_gap.map_or(
        "no assumed gap: all chains, reversible or not".into(),
        |gap| format!("γ₀ = {}", setting(gap)),
    );
    format!("At n = {}, with {gap}", count(query.n))
}

#[derive(PartialEq, Properties)]
pub struct BoundsTableProps {
    pub findings: Findings,
}

#[component]
pub fn BoundsTable(BoundsTableProps { findings }: &BoundsTableProps) -> Html {
    let (lab, staleness) = (use_lab(), use_staleness(findings.is_marker_stale));
    let Some(marker) = &findings.marker else {
        return Html::default();
    };
    let slope_heading = match marker.comparison.along {
        _ if findings.curves.is_none() => None,
        Along::Length { .. } => Some("slope in ln n"),
        Along::InverseGap { .. } => Some("slope in ln 1/γ₀"),
        Along::States { .. } => None,
    };
    let slope =
        |role, side| slope_heading.map(|_| findings.curves.as_ref()?.slope(marker, role, side));
    let samples = marker
        .traces
        .iter()
        .flat_map(|trace| trace.samples.iter().map(|sample| (trace.role, sample)));
    html! {
        <table class={classes!("numbers", "bounds-table", staleness)}>
            <caption>{ caption(marker) }</caption>
            <thead>
                <tr>
                    <td colspan="2" />
                    { column_heading("n × risk") }
                    if let Some(words) = slope_heading { { column_heading(term(SLOPE, words)) } }
                    { column_heading("open") }
                </tr>
            </thead>
            for (role, sample) in samples {
                <tbody>{ rows(&lab, role, sample, |side| slope(role, side)) }</tbody>
            }
        </table>
    }
}

/// `slope` gives nothing if the table has no such column.
fn rows(
    lab: &Lab,
    role: Role,
    sample: &Sample,
    slope: impl Fn(Side) -> Option<Option<f64>>,
) -> Html {
    let (name, ink) = describe(role);
    let name = if role == Role::AnyStates {
        format!("{} states", sample.x)
    } else {
        name.into()
    };
    let sides = [Side::Upper, Side::Lower]
        .into_iter()
        .filter_map(|side| Some((side, sample.bracket.side(side)?)));
    let sides = Vec::from_iter(sides);
    let heading = html! { <th scope="rowgroup" rowspan={sides.len().max(1).to_string()} style={format!("color: {}", ink.css())}>{ &name }</th> };
    let row = |(index, &(side, bound)): (usize, &(Side, &Bound))| {
        let (kind, nats) = (Kind::of(bound.risk), bound.risk.nats());
        let (sign, sureness, chain, offer) = match side {
            Side::Lower => (
                "≥ ",
                "proved",
                "a member",
                "one member of the prior behind the lower bound",
            ),
            Side::Upper => (
                "≤ ",
                if kind == Kind::Searched {
                    "searched"
                } else {
                    "proved"
                },
                "worst chain",
                "the worst chain behind the upper bound",
            ),
        };
        let open = links::of_bound(&sample.query, bound).map(|link| {
            let (lab, title) = (lab.clone(), format!("Open {chain} in Explore: {offer} for {name}"));
            html! { <button class="quiet" aria-label={title.clone()} {title} onclick={move |_| lab.open_link(&link)}>{ chain }</button> }
        });
        html! {
            <tr>
                if index == 0 { { heading.clone() } }
                <td class="aside"><Term meaning={format!("From {}.", bound.source)}>{ sureness }</Term></td>
                <td>{ sign }{ titled_readout(&quantity(sample, side), nats, &rounded(nats * sample.query.n as f64, 4), kind.label()) }</td>
                if let Some(slope) = slope(side) { <td>{ slope.map_or("–".into(), slope_text) }</td> }
                <td>{ open }</td>
            </tr>
        }
    };
    html! {
        if sides.is_empty() {
            <tr>{ heading.clone() }<td class="aside" colspan="4">{ format!("none: {}", sample.bracket.obstacle.as_deref().unwrap_or("n is too short")) }</td></tr>
        } else {
            { for sides.iter().enumerate().map(row) }
        }
    }
}

fn slope_text(slope: f64) -> String {
    match format!("{:.2}", slope.abs()) {
        size if slope <= -0.005 => format!("−{size}"),
        size => size,
    }
}
