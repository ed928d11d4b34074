//! The lower bound and the upper bound at the chosen n and γ₀, and the way to the chains behind
//! them.

use markov_risk::risk::Risk;
use yew::prelude::*;

use crate::job::gap::{BracketJob, BracketRequest, LowerBound, Prior};
use crate::plot::Kind;
use crate::plot::gap::links;
use crate::plot::number::{count, rounded, setting};
use crate::scenario::GapFigure;
use crate::ui::context::{Lab, use_lab};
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
    let (at, upper_bound) = (answer.output.at, &answer.output.upper_bound);
    let assumption = at.assumed_gap.map(|gap| format!(", γ₀ = {}", setting(gap)));
    let upper_bound = Row {
        name: "2-state upper bound",
        class: "upper-bound",
        quantity: "ceiling-2",
        risk: Ok(upper_bound.risk),
        n: at.n,
        link: Some(links::two_states(&upper_bound.chain, at)),
    };
    // The figure of growth in k has rates of its own.
    let source = match scenario.gap.figure {
        GapFigure::States => "From the first figure, with its rates, at",
        _ => "At",
    };
    html! {
        <table class={classes!("numbers", "gap-table", staleness)}>
            <caption>{ format!("{source} n = {}{}", count(at.n), assumption.unwrap_or_default()) }</caption>
            <thead>
                <tr>
                    { column_heading("bound") }
                    { column_heading("risk (nats)") }
                    { column_heading("n × risk") }
                    { column_heading("chain") }
                </tr>
            </thead>
            <tbody>
                if let Some(answer) = &order_two.answer { { Row::of_lower_bound(answer).view(&lab) } }
                { Row::of_lower_bound(answer).view(&lab) }
                { upper_bound.view(&lab) }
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
    fn of_lower_bound(
        Answer {
            request, output, ..
        }: &Answer<BracketJob>,
    ) -> Self {
        let (name, quantity) = match request.prior {
            Prior::ThreeStates => ("3-state lower bound", "floor-3"),
            Prior::OrderTwo => ("order-2 lower bound", "floor-order-2"),
        };
        Self {
            name,
            class: "lower-bound",
            quantity,
            risk: match output.lower_bound {
                LowerBound::Proved(risk, _) => Ok(risk),
                LowerBound::BreaksAssumption(..) => Err("none: breaks the assumption"),
                LowerBound::RatesAreNoProbabilities => Err("none: a rate is no probability"),
                LowerBound::Unknown => Err("none can be computed"),
            },
            n: output.at.n,
            link: links::member(request.prior, output.lower_bound, output.at.n),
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
