//! The view "Two against three": its bands, its links, and the sentences computed from them.

use itertools::Itertools;
use markov_risk::Incremental;
use markov_risk::risk::exact;
use markov_risk_lab::job::Job;
use markov_risk_lab::job::minimax::{
    BandsJob, Comparison, Evidence, Method, PriorJob, PriorRequest, Role, Sample, Side,
};
use markov_risk_lab::plot::minimax::{PriorFigure, bands_chart, describe, links};
use markov_risk_lab::plot::{Figure, Kind, LineChart};
use markov_risk_lab::scenario::Scenario;
use markov_risk_lab::verdict::{Verdict, minimax};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use test_support::assert_close;

use super::at_length;
use super::figures::assert_legible;

fn scenario(link: &str) -> Scenario {
    let scenario = Scenario::from_link(&format!("view=gap&{link}"));
    assert_eq!(scenario.faults, [""; 0], "{link}");
    scenario
}

/// All that the view shows for a link.
pub struct Shown {
    pub curves: Evidence,
    pub marker: Evidence,
    chart: LineChart,
    verdict: Verdict,
}

/// Keeps its bounds from one link to the next, as the page's worker does.
#[derive(Default)]
pub struct Worker(Option<BandsJob>);

impl Worker {
    pub fn evidence(&mut self, comparison: Comparison) -> Evidence {
        let mut job = BandsJob::start(comparison.clone(), self.0.take());
        job.run_to_end();
        let evidence = Evidence::new(&comparison, &job.output().unwrap());
        self.0 = Some(job);
        evidence
    }

    fn marker(&mut self, link: &str) -> Evidence {
        self.evidence(Comparison::of_marker(&scenario(link)).unwrap())
    }

    pub fn show(&mut self, link: &str) -> Shown {
        let (mut curves, mut marker) = (
            self.evidence(Comparison::of_curves(&scenario(link)).unwrap()),
            self.marker(link),
        );
        curves.join(&mut marker);
        let is_divided = scenario(link).minimax.is_divided();
        let (chart, verdict) = (
            bands_chart(&curves, is_divided),
            minimax::of_bands(&curves, is_divided),
        );
        Shown {
            curves,
            marker,
            chart,
            verdict,
        }
    }
}

fn sides(sample: &Sample) -> [f64; 2] {
    Side::BOTH.map(|side| sample.height(side).unwrap())
}

fn band(evidence: &Evidence, role: Role) -> Vec<(f64, [f64; 2])> {
    let samples = evidence.trace(role).unwrap().samples.iter();
    samples.map(|sample| (sample.x, sides(sample))).collect()
}

fn at(evidence: &Evidence, role: Role, x: f64) -> [f64; 2] {
    sides(evidence.trace(role).unwrap().at(x).unwrap())
}

/// The numbers of a sentence that are written without a power of ten, in order.
fn numbers(sentence: &str) -> Vec<f64> {
    let words = sentence.split([' ', '-', '%']);
    words
        .filter_map(|word| word.trim_end_matches(['.', ',']).parse().ok())
        .collect()
}

#[test]
fn the_headline_bands_are_narrow_and_only_one_of_them_climbs() {
    let Shown {
        curves, verdict, ..
    } = Worker::default().show("");
    for ((n, two), (_, three)) in band(&curves, Role::TwoStates)
        .into_iter()
        .zip_eq(band(&curves, Role::ThreeStates))
    {
        let widest = if (5.0..=100.0).contains(&n) {
            1.01
        } else {
            1.05
        };
        assert!(
            two[1] <= widest * two[0] && three[0] >= two[0],
            "{n}: {two:?}, {three:?}"
        );
        assert!(
            n < 10.0 || (three[1] <= 2.0 * three[0] && three[0] > two[1]),
            "{n}: {three:?}"
        );
    }
    assert!(verdict.claim.contains("climbs like log n"), "{verdict:?}");
}

/// Each kind of sentence, against the ends of the curves that it speaks of.
fn assert_sentence_holds(
    Shown {
        curves, verdict, ..
    }: &Shown,
    link: &str,
) {
    let (said, hard) = (numbers(&verdict.meaning), curves.traces[0].role);
    let holds = |stated: &[f64], [lower, upper]: [f64; 2]| {
        stated[0] <= lower
            && lower < 1.01 * stated[0]
            && stated[1] >= upper
            && 1.01 * upper > stated[1]
    };
    let is_true = if verdict.claim.contains("level off") {
        let is_level = |role| at(curves, role, 1e15)[0] < 1.03 * at(curves, role, 1e13)[0];
        is_level(hard)
            && is_level(Role::TwoStates)
            && holds(&said[said.len() - 4..], at(curves, hard, 1e15))
            && holds(&said[said.len() - 2..], at(curves, Role::TwoStates, 1e15))
    } else if verdict.meaning.contains("-fold") {
        let [hard, easy] =
            [hard, Role::TwoStates].map(|role| (at(curves, role, 1e4), at(curves, role, 1e15)));
        let percent = said[said.len() - 1];
        said[0] > 1.0
            && hard.1[0] >= said[0] * hard.0[1]
            && easy.1[1] <= (1.0 + percent / 100.0) * easy.0[0]
    } else if verdict.claim.contains("The smaller the gap") {
        let two = band(curves, Role::TwoStates)
            .into_iter()
            .filter(|&(x, _)| x >= 10.0)
            .flat_map(|(_, sides)| sides);
        let (from, to) = (
            said[said.iter().position(|&gap| gap == 0.1).unwrap() + 1..].to_vec(),
            &said[said.len() - 2..],
        );
        from[0] >= at(curves, hard, 10.0)[1]
            && from[1] <= at(curves, hard, 1e15)[0]
            && from[1] > from[0]
            && two
                .into_iter()
                .all(|height| (to[0]..=to[1]).contains(&height))
    } else if verdict.claim.contains("√n") || verdict.claim.contains("too short") {
        let from = verdict.meaning.split_once("between").unwrap().1;
        holds(&numbers(from), at(curves, hard, 3.0))
    } else {
        false
    };
    assert!(is_true, "{link}: {verdict:?}");
}

#[test]
fn each_headline_table_and_curve_agree_at_random_settings() {
    let (mut rng, mut worker) = (Xoshiro256PlusPlus::seed_from_u64(3), Worker::default());
    let mut links = vec![
        "n=71000&gamma0=2.2e-4".to_owned(),
        "gamma0=0.01".into(),
        "gamma0=1e-12".into(),
        "figure=gamma0".into(),
    ];
    for figure in ["n", "gamma0", "order", "k", "n", "gamma0", "order", "k"] {
        let mut power = |low: f64, high: f64| 10f64.powf(rng.random_range(low..high));
        links.push(format!(
            "figure={figure}&n={}&gamma0={:.1e}",
            power(0.4, 15.0).round(),
            power(-15.0, 0.0)
        ));
    }
    for link in &links {
        let shown = worker.show(link);
        assert_sentence_holds(&shown, link);
        assert_legible(&shown.chart, 340.0, link);
        for trace in &shown.curves.traces {
            let drawn = shown
                .chart
                .series
                .iter()
                .filter(|series| series.name == describe(trace.role).0)
                .collect_vec();
            let marked = shown
                .marker
                .trace(trace.role)
                .into_iter()
                .flat_map(|marked| &marked.samples);
            for sample in marked.filter(|sample| sample.x.is_finite()) {
                let heights = drawn.iter().map(|series| {
                    series
                        .points
                        .iter()
                        .find(|point| point.x == sample.x)
                        .unwrap()
                        .y
                });
                assert_eq!(heights.collect_vec(), sides(sample), "{link}");
            }
            let band = band(&shown.curves, trace.role);
            assert!(
                band.iter().all(|(_, [lower, upper])| lower <= upper),
                "{link}"
            );
            if link.contains("figure=gamma0") || link.contains("figure=k") {
                assert!(
                    [0, 1]
                        .iter()
                        .all(|&side| band.iter().map(|(_, sides)| sides[side]).is_sorted()),
                    "{link}"
                );
            }
        }
    }
}

#[test]
fn under_an_assumed_gap_three_states_stay_above_two() {
    let mut worker = Worker::default();
    for (n, gap) in [1e2, 1e4, 1e12]
        .into_iter()
        .cartesian_product([0.5, 0.01, 1e-9])
    {
        let marker = worker.marker(&format!("n={n}&gamma0={gap}"));
        assert!(
            at(&marker, Role::ThreeStates, n)[0] > at(&marker, Role::TwoStates, n)[1],
            "{n}, {gap}"
        );
    }
}

#[test]
fn divided_by_their_parametric_rates_all_three_bands_pass_near_one_and_one_leaves() {
    let chart = Worker::default().show("divide=on").chart;
    for series in &chart.series {
        let height = |n| series.points.iter().find(|point| point.x == n).unwrap().y;
        assert!((0.8..1.25).contains(&height(100.0)), "{}", series.name);
        assert_eq!(
            height(1e15) > 2.0,
            series.name == "three states",
            "{}",
            series.name
        );
    }
    assert_eq!(chart.series.len(), 6);
}

/// The expected values are from tilted matrix powers in 320-bit arithmetic.
#[test]
fn the_constructions_are_n_times_the_hidden_coin_and_the_hybrids_worst_case() {
    let mut worker = Worker::default();
    for (link, role, expected) in [
        ("n=1e15", Role::HiddenCoin, 4.927474571),
        ("n=1e15", Role::Hybrid, 2.390904833),
        ("n=1e9&enter=2/n&leave=1/n", Role::HiddenCoin, 1.332132067),
        ("n=1e12&gamma0=1e-4", Role::HiddenCoin, 1.676308913),
        ("n=1e12&gamma0=1e-4", Role::Hybrid, 1.412163913),
        (
            "figure=gamma0&n=1e12&gamma0=1e-8",
            Role::HiddenCoin,
            3.370112264,
        ),
        (
            "figure=gamma0&n=1e12&gamma0=1e-8",
            Role::Hybrid,
            1.624430943,
        ),
        (
            "figure=order&n=1e6&gamma0=0.1",
            Role::HiddenCoin,
            1.818332929,
        ),
        (
            "figure=order&n=1e6&leave=1/n",
            Role::HiddenCoin,
            0.960481705,
        ),
    ] {
        let (side, tolerance) = if role == Role::Hybrid {
            (Side::Upper, 1e-3)
        } else {
            (Side::Lower, 1e-5)
        };
        let marker = worker.marker(&format!("{link}&bounds=on"));
        assert_close(
            marker.trace(role).unwrap().samples[0].height(side).unwrap(),
            expected,
            tolerance,
            link,
        );
    }
}

#[test]
fn rates_that_give_no_bound_say_why_and_the_defaults_are_the_formulas_on_show() {
    let mut worker = Worker::default();
    let mut coin = |link: &str| {
        worker.marker(link).trace(Role::HiddenCoin).unwrap().samples[0]
            .bracket
            .clone()
    };
    for (link, cause) in [
        ("leave=1/n&gamma0=1e-6&n=1e7", "gaps below γ₀"),
        ("leave=5000/n&n=4999", "no probability"),
    ] {
        let bracket = coin(link);
        assert!(
            bracket.lower.is_none() && bracket.obstacle.unwrap().contains(cause),
            "{link}"
        );
    }
    for (link, leave) in [
        ("n=1e6&gamma0=0.001", "max(4/n, γ₀)"),
        ("n=1e6&figure=order", "12/n"),
    ] {
        assert_eq!(
            coin(&format!("{link}&enter=1/n&leave={leave}")),
            coin(&format!("{link}&bounds=on"))
        );
    }
}

#[test]
fn every_bound_opens_a_chain_and_a_worst_chain_has_that_risk() {
    let mut worker = Worker::default();
    for link in [
        "n=30&bounds=on",
        "n=1e9&bounds=on&gamma0=1e-4",
        "n=1e6&figure=order&bounds=on",
        "n=1e5&figure=k",
    ] {
        for sample in worker
            .marker(link)
            .traces
            .iter()
            .flat_map(|trace| &trace.samples)
        {
            for bound in Side::BOTH
                .into_iter()
                .filter_map(|side| sample.bracket.side(side))
            {
                let Some(link) = links::of_bound(&sample.query, bound) else {
                    continue;
                };
                let (opened, scenario) = (at_length(&link), Scenario::from_link(&link));
                let chain = opened.setup.chain.at(opened.n).unwrap().chain;
                if Kind::of(bound.risk) == Kind::Searched {
                    let kind = *scenario.estimators.last().unwrap();
                    let risk = exact::risk(
                        &chain,
                        opened.n,
                        kind.at(opened.n, &scenario.parameters(&[kind])),
                    )
                    .unwrap();
                    // The link's cells have four digits, and a best bound has a margin for its search.
                    let tolerance = if sample.query.method == Method::Best {
                        2e-3
                    } else {
                        1e-4
                    };
                    assert_close(risk.nats(), bound.risk.nats(), tolerance, &link);
                }
            }
        }
    }
}

#[test]
fn the_rate_in_k_is_claimed_and_drawn_only_where_k_is_below_the_root_of_n() {
    let mut worker = Worker::default();
    let mut shown = |n: f64| {
        let Shown {
            chart,
            verdict,
            curves,
            ..
        } = worker.show(&format!("figure=k&n={n}"));
        for (k, [lower, upper]) in band(&curves, Role::AnyStates) {
            assert!(
                upper <= n * k.ln() * (1.0 + f64::EPSILON)
                    && (n < 100.0 * k * k || upper <= 10.0 * lower),
                "{n}, {k}"
            );
        }
        let guide = chart
            .series
            .iter()
            .find(|series| series.kind == Kind::Guide);
        (
            verdict.claim.contains("grows"),
            guide.map(|guide| guide.points.last().unwrap().x),
        )
    };
    assert_eq!(
        [20.0, 1e3, 1e7].map(&mut shown),
        [(false, None), (true, Some(16.0)), (true, Some(128.0))]
    );
}

#[test]
fn the_rules_risk_is_flat_at_its_top_where_the_prior_lives() {
    for (n, assumed_gap) in [
        (2, None),
        (30, None),
        (10_000, Some(0.01)),
        (10u64.pow(12), None),
    ] {
        let request = PriorRequest { n, assumed_gap };
        let map = PriorJob::complete(request).unwrap();
        let (lower, upper) = (map.bounds.0.nats(), map.bounds.1.nats());
        let cells = (0..request.middles().len()).cartesian_product(0..request.middles().len());
        let highest = cells
            .filter_map(|(row, column)| map.risk(row, column))
            .fold(0.0, f64::max);
        assert!(
            highest <= upper && highest > 0.95 * upper && lower > 0.95 * upper,
            "{n}"
        );
        assert_legible(&PriorFigure { request, map }, 340.0, &n.to_string());
    }
}

#[test]
fn moving_a_marker_or_changing_the_table_asks_for_no_new_curves() {
    let request = |link| Comparison::of_curves(&scenario(link));
    assert_eq!(request("n=1e9&matrix=1,oops"), request(""));
    assert_eq!(
        request("figure=gamma0&gamma0=0.1"),
        request("figure=gamma0")
    );
}

#[test]
fn settings_survive_their_link_and_are_left_out_at_their_defaults() {
    let set = scenario("figure=order&enter=n^-0.5&leave=max(8/n, γ₀)&bounds=on&divide=on");
    assert_eq!(Scenario::from_link(&set.to_link()).minimax, set.minimax);
    let link = scenario("figure=n&enter=&bounds=off&divide=off").to_link();
    assert_eq!(link, scenario("").to_link());
    assert!(!link.contains("figure") && !link.contains("bounds"));
}

#[test]
fn a_wrong_rate_is_a_fault_that_names_its_cause_and_stops_all_results() {
    for (link, cause) in [
        ("leave=4/", "leave is “4/”, but it ends where"),
        ("enter=1/2n", "could mean"),
        ("enter=p/n", "the letter p"),
    ] {
        let scenario = Scenario::from_link(link);
        assert!(scenario.faults[0].contains(cause), "{:?}", scenario.faults);
        assert_eq!(Comparison::of_curves(&scenario), None);
        assert_eq!(Comparison::of_marker(&scenario), None);
    }
}

#[test]
fn a_saved_picture_names_the_rates_and_the_assumption() {
    let chart = Worker::default().show("leave=7/n&gamma0=0.01").chart;
    let caption = chart.caption(Vec::new()).join(" ");
    assert!(caption.contains("leave at 7/n") && caption.contains("γ₀ = 0.01"));
    assert_legible(&chart, 340.0, "the constructions");
}
