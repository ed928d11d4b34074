//! The floor and the ceiling at the chosen n and γ₀, and the way to the chains behind them.

use yew::prelude::*;

use crate::job::gap::{BracketJob, BracketRequest, Floor, Prior};
use crate::plot::Kind;
use crate::plot::gap::links;
use crate::plot::number::{count, rounded, setting};
use crate::risk::Risk;
use crate::scenario::GapFigure;
use crate::ui::lab::{Lab, use_lab};
use crate::ui::widgets::{column_heading, risk_readout, use_staleness};
use crate::ui::workers::{Answer, use_job};

#[component]
pub fn GapReadouts() -> Html {
    let lab = use_lab();
    let scenario = &lab.scenario;
    let three_states = use_job::<BracketJob>(BracketRequest::of(scenario, Prior::ThreeStates));
    let order_two = use_job::<BracketJob>(
        BracketRequest::of(scenario, Prior::OrderTwo)
            .filter(|_| scenario.gap.figure == GapFigure::Order),
    );
    let staleness = use_staleness(three_states.is_stale || order_two.is_stale);
    let Some(answer) = &three_states.answer else {
        return Html::default();
    };
    let (at, ceiling) = (answer.output.at, &answer.output.ceiling);
    let promise = at
        .promised_gap
        .map(|gap| format!(", γ₀ = {}", setting(gap)));
    let ceiling = Row {
        name: "2-state ceiling",
        class: "ceiling",
        quantity: "ceiling-2",
        risk: Ok(ceiling.risk),
        n: at.n,
        link: Some(links::two_states(&ceiling.chain, at)),
    };
    // The figure of growth in k has rates of its own.
    let source = match scenario.gap.figure {
        GapFigure::States => "From the first figure, with its rates, at",
        _ => "At",
    };
    html! {
        <table class={classes!("numbers", "gap-table", staleness)}>
            <caption>{ format!("{source} n = {}{}", count(at.n), promise.unwrap_or_default()) }</caption>
            <thead>
                <tr>
                    { column_heading("bound") }
                    { column_heading("risk (nats)") }
                    { column_heading("n × risk") }
                    { column_heading("chain") }
                </tr>
            </thead>
            <tbody>
                if let Some(answer) = &order_two.answer { { Row::of_floor(answer).view(&lab) } }
                { Row::of_floor(answer).view(&lab) }
                { ceiling.view(&lab) }
            </tbody>
        </table>
    }
}

struct Row {
    name: &'static str,
    class: &'static str,
    quantity: &'static str,
    /// Or why there is none.
    risk: Result<Risk, &'static str>,
    n: u64,
    link: Option<String>,
}

impl Row {
    fn of_floor(
        Answer {
            request, output, ..
        }: &Answer<BracketJob>,
    ) -> Self {
        let (name, quantity) = match request.prior {
            Prior::ThreeStates => ("3-state floor", "floor-3"),
            Prior::OrderTwo => ("order-2 floor", "floor-order-2"),
        };
        Self {
            name,
            class: "floor",
            quantity,
            risk: match output.floor {
                Floor::Proved(risk, _) => Ok(risk),
                Floor::BreaksPromise(..) => Err("none: breaks the promise"),
                Floor::RatesAreNoChances => Err("none: a rate is no chance"),
                Floor::Unknown => Err("none can be computed"),
            },
            n: output.at.n,
            link: links::member(request.prior, output.floor, output.at.n),
        }
    }

    fn view(self, lab: &Lab) -> Html {
        let open = self.link.map(|link| {
            let lab = lab.clone();
            let onclick = move |_| lab.open_link(&link);
            let label = format!("Open the chain behind the {} in Explore", self.name);
            html! { <button class="quiet" aria-label={label.clone()} title={label} {onclick}>{ "Open" }</button> }
        });
        html! {
            <tr class={self.class}>
                <th scope="row">
                    { self.name }
                    if let Ok(risk) = self.risk { <small>{ Kind::of(risk).label() }</small> }
                </th>
                { match self.risk {
                    Ok(risk) => html! {
                        <>
                            <td>{ risk_readout(self.quantity, risk) }</td>
                            <td>{ rounded(risk.nats() * self.n as f64, 3) }</td>
                        </>
                    },
                    Err(reason) => html! { <td class="aside" colspan="2">{ reason }</td> },
                } }
                <td>{ open }</td>
            </tr>
        }
    }
}
