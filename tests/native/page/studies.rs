//! The tabs of Explore. Risks are checked against the enumeration of all paths.

mod refinement;
mod worst;

use itertools::Itertools;
use markov_risk::chain::gallery::GALLERY;
use markov_risk::estimator::Estimator;
use markov_risk::risk::Risk;
use markov_risk_lab::job::studies::{
    BreakdownJob, Cell, Detail, ExactSplitJob, Grid, Sweep, SweepJob, SweepRequest, WhyRequest,
};
use markov_risk_lab::job::{Job, Setup};
use markov_risk_lab::plot::studies::{
    CompressionCurves, HeatMap, SweepCurves, SweptRisks, Tail, WhyFigures, distance_chart,
};
use markov_risk_lab::scenario::{Dial, Edit, Scenario};
use markov_risk_lab::session::History;
use test_support::enumeration::enumerated_risk;
use test_support::{assert_close, chain_of, mixing_of};

use super::figures::assert_legible;

fn request(link: &str) -> SweepRequest {
    let scenario = Scenario::from_link(link);
    let (across, up) = scenario.swept();
    let grid = |dial| Grid::new(&scenario, dial, Detail::Dots);
    SweepRequest::new(
        &scenario,
        Setup::of(&scenario).unwrap(),
        grid(across),
        up.map(grid),
    )
}

fn swept(request: &SweepRequest) -> Sweep {
    SweepJob::complete(request.clone()).unwrap()
}

fn compressed(request: &SweepRequest) -> Sweep {
    swept(&SweepRequest {
        wants_compression: true,
        ..request.clone()
    })
}

fn first_risk(cell: &Cell) -> Option<f64> {
    Some(cell.known()?.risk(0)?.nats())
}

fn why(link: &str) -> WhyRequest {
    WhyRequest::of(&Scenario::from_link(link)).unwrap()
}

#[test]
fn the_keys_of_the_tabs_survive_a_link_and_are_left_out_at_their_defaults() {
    let keys = "tab=why&sweep=gamma0&sweep-by=%CE%B1&sweep-axis=gap&why=loss&focus=cesaro&compression=risk&worst-k=4&worst-for=add-c&worst-start=fixed&spectrum=mixing";
    assert!(Scenario::from_link(keys).to_link().contains(keys));
    assert!(!Scenario::default().to_link().contains("tab="));
    for wrong in ["sweep=pq", "worst-k=5", "worst-for=cesaro", "tab=none"] {
        assert_eq!(Scenario::from_link(wrong).faults.len(), 1, "{wrong}");
    }
}

#[test]
fn a_slider_that_the_chain_lacks_gives_way_to_one_that_it_has() {
    for (link, expected) in [
        ("sweep=q&sweep-by=k", (Dial::Letter('p'), None)),
        ("chain=two-state-sticky&sweep-by=n", (Dial::Length, None)),
        ("sweep=gamma0&estimators=hybrid", (Dial::Letter('p'), None)),
        (
            "chain=lazy&sweep=k&sweep-by=g",
            (Dial::States, Some(Dial::Letter('g'))),
        ),
    ] {
        assert_eq!(Scenario::from_link(link).swept(), expected, "{link}");
    }
}

#[test]
fn each_cell_of_a_map_is_the_risk_at_its_two_values_or_a_hole() {
    let link = "matrix=*,2p;0.3,*&n=6&estimators=add-c&sweep=p&sweep-by=smoothing";
    let request = request(link);
    let smoothings = request.up.iter().flat_map(|grid| &grid.values);
    let settings = smoothings.cartesian_product(&request.across.values);
    for ((&c, &p), cell) in settings.zip_eq(swept(&request).cells) {
        if p > 0.5 {
            assert_eq!(cell, Cell::Hole);
        } else {
            let expected = enumerated_risk(
                &chain_of("*,2p;0.3,*", 6, &[('p', p)]),
                6,
                Estimator::AddC(c),
            );
            assert_close(first_risk(&cell).unwrap(), expected, 1e-6, (p, c));
        }
    }
}

#[test]
fn moving_a_swept_slider_asks_for_nothing_new() {
    for (before, after) in [
        ("p=0.2", "p=0.7"),
        ("sweep=n&n=100", "sweep=n&n=1e9"),
        ("chain=lazy&sweep=k&k=3", "chain=lazy&sweep=k&k=9"),
        (
            "estimators=add-c&sweep=smoothing",
            "estimators=add-c&sweep=smoothing&smoothing=3",
        ),
    ] {
        assert_eq!(request(before), request(after), "{after}");
    }
}

#[test]
fn a_drag_across_a_heat_map_is_one_step_to_undo() {
    let mut history = History::new(Scenario::default());
    for (p, n) in [(0.4, 100.0), (0.5, 200.0)] {
        history
            .apply(Edit::TurnBoth([(Dial::Letter('p'), p), (Dial::Length, n)]))
            .unwrap();
    }
    assert_eq!(
        (history.present().letter('p'), history.present().n),
        (0.5, 200)
    );
    history.undo();
    assert_eq!(**history.present(), Scenario::default());
}

#[test]
fn lemma_6_bounds_cesaro_from_a_stationary_start_and_is_not_claimed_from_a_fixed_one() {
    const N: u64 = 7;
    for link in [
        "chain=three-state-sticky",
        "chain=second-order-sticky",
        "start=2",
    ] {
        let request = SweepRequest {
            across: Grid::of_lengths(&[N]),
            ..request(link)
        };
        let at = compressed(&request).cells[0]
            .known()
            .unwrap()
            .compression()
            .unwrap();
        let chain = request.first.setup.chain.at(N).unwrap().chain;
        assert!(at.redundancy < at.redundancy_bound, "{link}");
        match (at.per_step, at.upper_bound) {
            (Risk::AtMost(per_step), Some(upper_bound)) => {
                assert_ne!(link, "start=2");
                let cesaro = enumerated_risk(&chain, N, Estimator::Cesaro);
                assert!(cesaro < per_step && per_step < upper_bound.nats(), "{link}");
            }
            _ => assert_eq!(link, "start=2"),
        }
    }
}

#[test]
fn the_simulated_split_by_last_state_agrees_with_the_exact_one() {
    let request = why("n=300&estimators=add-one");
    let exact = ExactSplitJob::complete(request.clone()).unwrap().unwrap();
    let simulated = BreakdownJob::complete(request).unwrap().by_context;
    for (exact, simulated) in exact.into_iter().zip_eq(simulated) {
        let error = simulated.standard_error().unwrap();
        assert!((simulated.nats() - exact).abs() < 4.0 * error && error < 0.1 * exact);
    }
}

#[test]
fn the_tail_carries_much_of_a_sticky_chains_risk_and_none_of_independent_draws() {
    let share = |link| {
        Tail::of(&BreakdownJob::complete(why(link)).unwrap()).map_or(0.0, |tail| tail.share_of_risk)
    };
    assert!(share("n=1e4") > 0.4);
    assert!(share("chain=iid&k=12&n=1e4") < 0.01);
}

#[test]
fn no_label_of_a_tab_touches_another_or_is_cut() {
    const HEIGHT_PX: f64 = 230.0;
    for entry in GALLERY {
        let link = format!(
            "chain={}&n=200&estimators=add-one,cesaro,empirical",
            entry.key
        );
        for wants_gaps in [false, true] {
            let request = SweepRequest {
                wants_gaps,
                ..request(&link)
            };
            let cells = swept(&request);
            let curves = SweepCurves {
                exact: SweptRisks(&request, &cells),
                simulated: None,
                value: Some(0.3),
                gap: Some(0.1),
            };
            assert_legible(&curves.chart(), HEIGHT_PX, entry.key);
        }
        let request = why(&link);
        let (figures, split) = (
            WhyFigures(&request),
            BreakdownJob::complete(request.clone()).unwrap(),
        );
        for figure in [
            figures.by_age(&split),
            figures.by_loss(&split),
            figures.by_state(&split.by_context),
        ] {
            assert_legible(&figure, HEIGHT_PX, entry.key);
        }
        let chain = request.chain.at(request.n).unwrap().chain;
        assert_legible(&distance_chart(&mixing_of(&chain)), 150.0, entry.key);
    }
    for link in [
        "sweep=n&sweep-by=p",
        "chain=lazy-2&sweep-by=gamma0&estimators=hybrid",
        "sweep-by=n&estimators=cesaro",
    ] {
        let request = request(link);
        assert_legible(
            &HeatMap::new(&request, &swept(&request).cells, None).unwrap(),
            HEIGHT_PX,
            link,
        );
    }
    let request = request("sweep=n");
    let sweep = compressed(&request);
    let curves = CompressionCurves {
        request: &request,
        sweep: &sweep,
        n: 100,
        at_marker: sweep
            .measured()
            .find(|at| at.0 == 100.0)
            .and_then(|at| at.1?.compression()),
    };
    for chart in [curves.redundancy(), curves.risk(None, None)] {
        assert_legible(&chart, HEIGHT_PX, "compression");
    }
}

#[test]
fn add_ones_level_bars_have_a_part_on_likely_steps_only_if_there_is_a_coin() {
    let split = |link: &str| BreakdownJob::complete(why(&format!("{link}&n=1e4"))).unwrap();
    for link in ["p=0", "chain=two-state-sticky"] {
        assert_eq!(split(link).on_likely_steps.nats(), 0.0, "{link}");
    }
    // A path first enters the pair ℓ steps before its end with probability (2/3)·e⁻²/n. Its last
    // state then has ℓ/2 visits, so the coin costs 1/ℓ and the unseen exit 2/ℓ. It first enters
    // state 1 with probability (2/3)·e⁻¹/n, where two unseen exits cost 2/ℓ.
    let [pair, alone] = [-2.0, -1.0].map(|power| 2.0 / 3.0 * f64::exp(power) * 2f64.ln());
    let middle = &split("p=0.3").by_age[7];
    for (part, expected) in [
        (middle.on_likely_steps, pair),
        (middle.risk, 3.0 * pair + 2.0 * alone),
    ] {
        let error = 1e4 * part.standard_error().unwrap();
        assert!(
            (1e4 * part.nats() - expected).abs() < 4.0 * error && error < 0.2 * expected,
            "{part:?}"
        );
    }
}

#[test]
fn a_drag_against_the_gap_keeps_to_the_branch_on_which_it_began() {
    // The eigenvalue is 1 − 2p, so each gap below 1 comes from two values of p.
    let request = SweepRequest {
        wants_gaps: true,
        ..request("matrix=*,p;p,*&n=50&estimators=add-one")
    };
    let sweep = swept(&request);
    for gap in [0.013, 0.25, 0.61, 0.97] {
        let value = |from| {
            SweptRisks(&request, &sweep)
                .value_with_gap(gap, from)
                .unwrap()
        };
        assert_close(value(0.2), gap / 2.0, 0.01, gap);
        assert_close(1.0 - value(0.8), gap / 2.0, 0.01, gap);
    }
}

#[test]
fn a_heat_map_has_a_ring_only_at_values_on_it_and_needs_a_risk_to_show() {
    let map = |link, marker| {
        let request = request(link);
        HeatMap::new(&request, &swept(&request).cells, marker)
    };
    let link = "sweep-by=n&estimators=add-one";
    assert!(map(link, Some((0.3, 100.0))).unwrap().has_ring());
    assert!(!map(link, Some((1.5, 100.0))).unwrap().has_ring());
    assert!(!map(link, None).unwrap().has_ring());
    assert!(map("sweep-by=n&estimators=cesaro&start=1", None).is_none());
}
