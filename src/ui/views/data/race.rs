//! The race: its chart under the name of the winner, and its totals.

use markov_risk::chain::MAX_CONTEXTS;
use markov_risk::estimator::EstimatorKind;
use markov_risk::fit::{MAX_ORDER, highest_order};
use yew::prelude::*;

use crate::job::data::{Findings, total_nats, winners};
use crate::plot::number::grouped;
use crate::ui::widgets::{
    Chart, Panel, SharedFigure, aside, column_heading, estimator_heading, readout, term,
};
use crate::verdict::race::{LONG_NATS, nats, race_verdict};

const LOG_LOSS: &str = "For each symbol, an estimator pays −ln of the probability that it gave that symbol beforehand. These are the exact sums on this data; the true chain is unknown.";
const ORDER: &str =
    "How many of the latest symbols the estimator looks at. At order 0 it has no memory.";

fn totals(findings: &Findings, orders: usize) -> Html {
    let winners = winners(findings);
    let least = winners.first().map_or(0.0, |it| total_nats(it.1));
    let cell = |kind: EstimatorKind, order: usize| {
        let mut lanes = findings.lanes();
        let Some((_, lane)) = lanes.find(|it| it.0 == kind && it.1.order == order) else {
            return html! { <td class="aside">{ "–" }</td> };
        };
        let total = total_nats(lane);
        let is_winner = winners.iter().any(|it| std::ptr::eq(it.1, lane));
        let text = match is_winner || least < LONG_NATS || total.is_infinite() {
            true => nats(total),
            false => format!("+{}", nats(total - least)),
        };
        let readout = readout(&format!("log-loss-{}-{order}", kind.key()), total, &text);
        match is_winner {
            true => html! { <td class="winner"><strong>{ readout }</strong></td> },
            false => html! { <td>{ readout }</td> },
        }
    };
    let kinds = findings.runners.iter().map(|runner| runner.0);
    html! {
        <table class="numbers">
            if least >= LONG_NATS { <caption>{ "The least total, and what each other adds to it" }</caption> }
            <thead>
                <tr>
                    { column_heading(term(ORDER, "order")) }
                    for order in 0..orders { { column_heading(order) } }
                </tr>
            </thead>
            <tbody>
                for kind in kinds.filter(|&kind| findings.lanes().any(|it| it.0 == kind)) {
                    <tr>{ estimator_heading(kind) }for order in 0..orders { { cell(kind, order) } }</tr>
                }
            </tbody>
        </table>
    }
}

pub fn race_panels(findings: &Findings, figure: SharedFigure, is_stale: bool) -> Html {
    let verdict = race_verdict(findings);
    let (overview, is_over) = (&findings.overview, findings.is_race_over());
    let highest = highest_order(overview.states.len());
    let impossible = findings
        .lanes()
        .find_map(|(_, lane)| Some((lane.order, lane.impossible_step?)));
    let claim = html! { <span class="verdict">{ verdict.claim }</span> };
    html! {
        <>
            <Panel class="race" title={claim} {is_stale}>
                <p class="race-meaning" data-race={if is_over { "done" } else { "running" }}>{ verdict.meaning }</p>
                <Chart {figure} />
            </Panel>
            <Panel class="totals" title={html! { <>{ "Total " }{ term(LOG_LOSS, "log-loss") }{ ", in nats" }</> }} {is_stale}>
                <div class="scrolls" tabindex="0" role="group" aria-label="Totals">{ totals(findings, highest + 1) }</div>
                if !is_over {
                    <label class="aside">
                        { format!("So far: {} of {} symbols.", grouped(findings.raced()), grouped(overview.length)) }
                        <progress max={overview.length.to_string()} value={findings.raced().to_string()} />
                    </label>
                }
                { aside("Less is better. A longer memory can learn more, but needs more data to learn it.") }
                if let Some((order, step)) = impossible {
                    { aside(&format!(
                        "∞: the empirical rule gave probability 0 to a symbol that then came (at order {order}, to symbol {}).",
                        grouped(step)
                    )) }
                }
                if highest < MAX_ORDER {
                    { aside(&format!(
                        "With {} states, order {} would pass the limit of {MAX_CONTEXTS} contexts.",
                        overview.states.len(), highest + 1
                    )) }
                }
            </Panel>
        </>
    }
}
