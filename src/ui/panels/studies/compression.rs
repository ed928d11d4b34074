//! Prediction as compression: add-one's redundancy, and the upper bound that it puts on Cesàro's
//! risk.

use std::rc::Rc;

use markov_risk::chain::{MAX_LENGTH, Start};
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::Risk;
use yew::prelude::*;

use super::tools::progress;
use crate::job::Setup;
use crate::job::studies::{Compression, Grid, SimulatedSweepJob, SweepJob, SweepRequest};
use crate::plot::explore::SIMULATED_LENGTHS;
use crate::plot::number::rounded;
use crate::plot::studies::{CompressionCurves, SweptRisks};
use crate::scenario::{CompressionView, Dial, Edit, key};
use crate::ui::context::{use_dial, use_held, use_lab};
use crate::ui::panels::experiment::use_results;
use crate::ui::widgets::{Lines, Panel, named_select, risk_readout, term, titled_readout};
use crate::ui::workers::use_job;

const REDUNDANCY: &str = "The nats that a code built on add-one spends on n symbols, on average, beyond a code that knows the chain: the first symbols’ cost plus the sum of add-one’s risks along the way.";
const PER_STEP: &str = "Add-one’s redundancy over n + 1 symbols, divided by the n + 1 − m symbols that it predicts; m is the chain’s order.";

fn redundancy_reading(at: Option<Compression>) -> Html {
    html! {
        <>
            { "As a compressor, add-one has a " }{ term(REDUNDANCY, "redundancy") }{ " of " }
            if let Some(at) = at { { titled_readout("redundancy", at.redundancy, &rounded(at.redundancy, 4), "exact") } } else { { "…" } }
            { " nats at this n. No chain of this size, from any start, takes it past " }
            if let Some(at) = at {
                { titled_readout("redundancy-bound", at.redundancy_bound, &rounded(at.redundancy_bound, 4), "proved upper bound") }
            } else {
                { "the bound" }
            }
            { "." }
        </>
    }
}

fn risk_reading(start: Start, at: Option<Compression>, cesaro: Option<Risk>) -> Html {
    html! {
        <>
            { "Cesàro’s risk" }
            if let Some(risk) = cesaro { { ", simulated as " }{ risk_readout("compression-cesaro", risk) }{ "," } }
            { if start == Start::Stationary { " is at most the " } else { " may pass the " } }
            { term(PER_STEP, "redundancy per step") }
            if let Some(at) = at { { ", " }{ titled_readout("redundancy-per-step", at.per_step.nats(), &rounded(at.per_step.nats(), 4), "exact") } }
            { match start {
                Start::Stationary => " nats (Lemma 6): a good compressor makes a good predictor.",
                Start::Fixed(_) => " nats: Lemma 6 needs a stationary start, where the end of a path is distributed like its beginning.",
            } }
        </>
    }
}

#[component]
pub fn CompressionPanel() -> Html {
    let (lab, results, on_drag) = (use_lab(), use_results(), use_dial(Dial::Length));
    let scenario = lab.scenario;
    let (view, n) = (scenario.study.compression, scenario.n);
    let setup = Setup::of_one(&scenario, EstimatorKind::Cesaro);
    let exact = |grid| {
        Some(SweepRequest {
            wants_compression: true,
            ..SweepRequest::new(&scenario, setup.clone()?, grid, None)
        })
    };
    let simulated = |lengths: &[u64]| {
        let request = exact(Grid::of_lengths(lengths)).filter(|_| view == CompressionView::Risk)?;
        Some(SweepRequest {
            seed: scenario.seed,
            ..request
        })
    };
    // Cesàro's points would be lost on an axis that runs far past the last of them.
    let is_near = use_held(Some(
        view == CompressionView::Risk && n <= SimulatedSweepJob::MAX_LENGTH,
    ));
    let longest = if is_near == Some(true) {
        SimulatedSweepJob::MAX_LENGTH
    } else {
        MAX_LENGTH
    };
    let here = use_job::<SweepJob>(exact(Grid::of_lengths(&[n])));
    let curve = use_job::<SweepJob>(exact(Grid::of_decades(longest)));
    let cesaro = use_job::<SimulatedSweepJob>(simulated(&[n])).current();
    let dots = use_job::<SimulatedSweepJob>(simulated(&SIMULATED_LENGTHS)).current();

    let dots = dots.filter(|_| !curve.is_stale);
    let at = here
        .answer
        .as_ref()
        .and_then(|answer| answer.output.cells[0].known()?.compression());
    let risk = cesaro
        .as_ref()
        .and_then(|answer| answer.output.cells[0].known()?.risk(0));
    // The chart's numbers at the marker are those of the sentence, with the n that they are of.
    let marked = here
        .answer
        .as_ref()
        .map_or(n, |answer| answer.request.first.n);
    let risk = risk.filter(|_| !here.is_stale);
    let chart = use_memo(
        (curve.answer.clone(), dots, view, marked, at, risk),
        |(curve, dots, view, n, at, risk)| {
            let curve = curve.as_ref()?;
            let curves = CompressionCurves {
                request: &curve.request,
                sweep: &curve.output,
                n: *n,
                at_marker: *at,
            };
            Some(Rc::new(match view {
                CompressionView::Redundancy => curves.redundancy(),
                CompressionView::Risk => curves.risk(
                    dots.as_ref()
                        .map(|dots| SweptRisks(&dots.request, &dots.output)),
                    *risk,
                ),
            }))
        },
    );
    html! {
        <Panel class="study compression" title={html! { "Prediction as compression" }} is_stale={curve.is_stale || here.is_stale}
            tools={html! { <div class="study-tools">{ named_select(key::COMPRESSION, "show", view, lab.edit.reform(Edit::Compression)) }</div> }}>
            <p class="reading" data-study={progress(cesaro.as_ref())}>
                { match view {
                    _ if !results.problems().is_empty() => html! { "The table is no chain at this n, so there is nothing here to compress." },
                    CompressionView::Redundancy => redundancy_reading(at),
                    CompressionView::Risk => risk_reading(scenario.start, at, risk),
                } }
            </p>
            if let Some(chart) = Option::clone(&chart) { <Lines {chart} {on_drag} /> } else { { results.placeholder() } }
        </Panel>
    }
}
