//! Where one estimator's risk comes from.

use itertools::Itertools;
use markov_risk::risk::Risk;
use markov_risk::risk::simulated::{MAX_SIMULATED_LENGTH, Split};
use yew::prelude::*;

use super::tools::{NO_ESTIMATOR, focus_select, progress};
use crate::job::studies::{BreakdownJob, ExactSplitJob, WhyRequest};
use crate::plot::number::{count, rounded, short};
use crate::plot::studies::{Tail, WhyFigures};
use crate::scenario::{Edit, WhyView, key};
use crate::ui::context::use_lab;
use crate::ui::panels::experiment::use_results;
use crate::ui::widgets::{
    Chart, Panel, SharedFigure, Term, named_select, placeholder, term, titled_readout,
};
use crate::ui::workers::use_job;

const AGE: &str = "The number of steps since the path first entered the state that it ends in (at a higher order, the context): all that it knows of that row comes from those steps.";
const LOSS: &str = "One path’s KL divergence from the true distribution of the next state to the guess. The risk is its mean.";

fn percent(quantity: &'static str, share: f64) -> Html {
    titled_readout(
        quantity,
        share,
        &format!("{}%", rounded(100.0 * share, 2)),
        "simulated",
    )
}

fn rare_meaning(split: Option<&Split>) -> String {
    let limit = split.map_or("about 10/n".into(), |split| short(split.rare_up_to));
    format!(
        "Steps of probability at most {limit}. By the chain rule, a loss is that on whether the next step is rare and which, plus that on the choice among the others."
    )
}

fn reading(view: WhyView, split: Option<&Split>) -> Html {
    let loss = term(LOSS, "loss");
    match (view, split.map(Tail::of)) {
        (WhyView::Age, _) => html! {
            <>
                { "Each bar is a doubling of " }{ term(AGE, "ℓ") }
                { ". Grey is the loss on " }<Term meaning={rare_meaning(split)}>{ "rare steps" }</Term>
                { ", which a bolder rule can cut. Colour is the loss on the choice among likely steps: if that is an unknown coin, seen for ℓ steps, every estimator loses of order 1/ℓ." }
            </>
        },
        (WhyView::State, _) => html! {
            "Each bar is the part of the risk that comes from paths ending there. The bars add up to n × risk."
        },
        (WhyView::Loss, Some(Some(tail))) => html! {
            <>
                { "The " }{ loss }{ format!(" is over {} times its mean on ", rounded(tail.factor, 2)) }
                { percent("tail-paths", tail.share_of_paths) }{ " of paths, which carry " }
                { percent("tail-risk", tail.share_of_risk) }
                { " of the risk. Sticky chains have a heavy tail; on independent draws the loss concentrates (Lemma 17)." }
            </>
        },
        (WhyView::Loss, _) => html! {
            <>{ "On independent draws the " }{ loss }{ " is seldom far above its mean (Lemma 17); on a sticky chain, rare paths far to the right carry much of the risk." }</>
        },
    }
}

#[component]
pub fn WhyPanel() -> Html {
    let (lab, results) = (use_lab(), use_results());
    let scenario = lab.scenario.clone();
    let view = scenario.study.why;
    let request = WhyRequest::of(&scenario).filter(|_| results.problems().is_empty());
    let exact = use_job::<ExactSplitJob>(request.clone().filter(|_| view == WhyView::State));
    let lacks_exact = exact
        .answer
        .as_ref()
        .is_some_and(|answer| answer.output.is_none());
    let is_simulated = view != WhyView::State || lacks_exact;
    let is_infinite = results.analysis().is_some_and(|(request, analysis)| {
        let mut risks = request.setup.kinds.iter().zip(&analysis.risks);
        risks.any(|(&kind, &risk)| Some(kind) == scenario.focus() && risk == Some(Risk::Infinite))
    });
    let obstacle = match scenario.focus() {
        None => Some(NO_ESTIMATOR.to_owned()),
        Some(_) if is_infinite => {
            Some("This estimator’s risk is infinite here, so it has no parts.".into())
        }
        Some(_) if is_simulated && scenario.n > MAX_SIMULATED_LENGTH => Some(format!(
            "This split is simulated, and simulation stops at n = {}. Lower n to see it.",
            count(MAX_SIMULATED_LENGTH)
        )),
        Some(_) => None,
    };
    let simulated = use_job::<BreakdownJob>(request.filter(|_| is_simulated && obstacle.is_none()));
    let figure = use_memo(
        (view, exact.answer.clone(), simulated.answer.clone()),
        |(view, exact, simulated)| {
            if let Some((exact, parts)) = exact
                .as_ref()
                .and_then(|exact| Some((exact, Option::as_ref(&exact.output)?)))
            {
                let parts = parts.iter().copied().map(Risk::Exact).collect_vec();
                return Some(SharedFigure::new(
                    WhyFigures(&exact.request).by_state(&parts),
                ));
            }
            let (figures, split) = simulated
                .as_ref()
                .map(|answer| (WhyFigures(&answer.request), &answer.output))?;
            Some(SharedFigure::new(match view {
                WhyView::Age => figures.by_age(split),
                WhyView::State => figures.by_state(&split.by_context),
                WhyView::Loss => figures.by_loss(split),
            }))
        },
    );
    let tools = html! {
        <div class="study-tools">{ named_select(key::WHY, "split by", view, lab.edit.reform(Edit::Why)) }{ focus_select(&lab) }</div>
    };
    html! {
        <Panel class="study why" title={html! { "Where the risk comes from" }} {tools}
            is_stale={Option::is_some(&figure) && (exact.is_stale || simulated.is_stale)}>
            <p class="reading" data-study={progress(simulated.current().as_ref())}>
                { reading(view, simulated.answer.as_ref().map(|answer| &*answer.output)) }
            </p>
            if let Some(reason) = obstacle {
                { placeholder(&reason) }
            } else if let Some(figure) = Option::clone(&figure) {
                <Chart {figure} />
            } else {
                { results.placeholder() }
            }
        </Panel>
    }
}
