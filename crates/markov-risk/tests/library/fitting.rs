//! Counts, fitted chains and the race, against the estimators' definitions.

use std::rc::Rc;

use itertools::Itertools;
use markov_risk::Incremental;
use markov_risk::estimator::Estimator;
use markov_risk::fit::{self, Counting, Counts, Lane, NeverLeft, Race, Standings};
use markov_risk::sequences::{BREAK, Sequences};
use test_support::{AsText, assert_close, definitions};

const HYBRID: Estimator = Estimator::Hybrid { assumed_gap: None };
const ESTIMATORS: [Estimator; 4] = [
    Estimator::ADD_ONE,
    Estimator::ADD_HALF,
    Estimator::Cesaro,
    HYBRID,
];
/// Sums of a few hundred logarithms, and Cesàro's interpolation.
const ROUNDING: f64 = 1e-11;

/// Each character but a space is a state, and `|` is a break.
fn sequences(text: &str) -> Sequences {
    let signs = || text.chars().filter(|&sign| sign != ' ');
    let states = signs()
        .filter(|&sign| sign != '|')
        .sorted()
        .dedup()
        .collect_vec();
    let symbol = |sign| states.binary_search(&sign).map_or(BREAK, |at| at as u8);
    Sequences {
        symbols: signs().map(symbol).collect(),
        states: states.iter().map(char::to_string).collect(),
    }
}

fn counts(text: &str, order: usize) -> Counts {
    Counting::new(Rc::new(sequences(text)), order)
        .unwrap()
        .finish()
}

fn race(data: Sequences, estimators: &[Estimator]) -> Standings {
    let mut race = Race::new(Rc::new(data), estimators);
    race.run_to_end();
    race.standings().clone()
}

fn lane(standings: &Standings, estimator: Estimator, order: usize) -> &Lane {
    let is_wanted = |lane: &&Lane| (lane.estimator, lane.order) == (estimator, order);
    standings.lanes.iter().find(is_wanted).unwrap()
}

#[test]
fn counts_stop_at_breaks() {
    assert_eq!(counts("a b | a a", 1).rows, [[1, 1], [0, 0]]);
    assert_eq!(counts("a b | b a", 1).rows, [[0, 1], [1, 0]]);
    assert_eq!(
        counts("a b b | a | b a a b", 2).rows,
        [[0, 1], [0, 1], [1, 0], [0, 0]]
    );
    assert_eq!(counts("a b | a a", 0).rows, [[3, 1]]);
}

#[test]
fn the_fitted_chain_is_exact_and_says_what_was_never_left() {
    let counts = counts("a a b a c", 1);
    let fitted = counts.fitted(NeverLeft::Uniform);
    assert_eq!(fitted.table.to_text(), "1/3,1/3,1/3;1/1,0,0;1/3,1/3,1/3");
    assert_eq!(fitted.empty_rows, [2]);
    assert_eq!(
        counts.fitted(NeverLeft::Stays).table.cells[2],
        ["0", "0", "1"]
    );
}

#[test]
fn the_fit_at_order_zero_has_equal_rows() {
    assert_eq!(
        counts("a a b a", 0)
            .fitted(NeverLeft::Uniform)
            .table
            .to_text(),
        "3/4,1/4;3/4,1/4"
    );
}

#[test]
fn orders_stop_at_256_contexts() {
    assert_eq!(
        [2, 6, 7, 16, 17, 128].map(fit::highest_order),
        [3, 3, 2, 2, 1, 1]
    );
}

#[test]
fn add_one_predicts_from_separate_sequences_and_over_extra_states() {
    let next = |data| {
        lane(&race(data, &[Estimator::ADD_ONE]), Estimator::ADD_ONE, 1)
            .next
            .clone()
            .unwrap()
    };
    assert_eq!(next(sequences("a b | b a")), [1.0 / 3.0, 2.0 / 3.0]);
    let mut data = sequences("a b a");
    data.states.push("c".into());
    assert_eq!(next(data), [0.25, 0.5, 0.25]);
}

#[test]
fn every_lane_follows_its_estimators_definition() {
    let path = (0..300usize)
        .map(|step| usize::from(step > 3 && (step < 9 || step * step % 17 < 6)))
        .collect_vec();
    let standings = race(sequences(&path.iter().join(" ")), &ESTIMATORS);
    assert_eq!(standings.lanes.len(), 3 * 4 + 1);
    for lane in &standings.lanes {
        // Until there is a context, nothing has been counted at the order that stands in.
        let guess = |step: usize| match step < lane.order {
            true => vec![0.5; 2],
            false => definitions::guess(lane.estimator, &path[..step], 2, lane.order),
        };
        let mut loss = 0.0;
        for (step, &symbol) in path.iter().enumerate() {
            loss -= guess(step)[symbol].ln();
            assert_close(
                lane.loss_nats[step + 1],
                loss,
                ROUNDING,
                (lane.estimator, lane.order, step),
            );
        }
        assert_close(
            lane.next.as_ref().unwrap()[0],
            guess(path.len())[0],
            ROUNDING,
            lane.estimator,
        );
    }
}

#[test]
fn after_a_break_a_lower_order_stands_in() {
    let standings = race(sequences("a a b | a b"), &ESTIMATORS);
    let loss = |estimator, order| lane(&standings, estimator, order).loss_nats[5];
    // The a after the break is guessed at order 0 from a, a, b, and the b at order 1 from aa, ab.
    let probabilities = [0.5, 0.5, 1.0 / 3.0, 3.0 / 5.0, 0.5];
    assert_close(
        loss(Estimator::ADD_ONE, 1),
        -probabilities.iter().product::<f64>().ln(),
        ROUNDING,
        1,
    );
    assert_close(
        loss(Estimator::ADD_ONE, 2),
        -f64::ln(0.125 * 0.6 * 0.5),
        ROUNDING,
        2,
    );
    // Cesàro averages add-one over the latest 0, 1, 2, … of the transitions that were counted.
    let probabilities = [
        0.5,
        0.5,
        (0.5 + 1.0 / 3.0) / 2.0,
        (0.5 + 1.0 / 3.0 + 0.5 + 0.6) / 4.0,
        (0.5 + 2.0 / 3.0 + 0.5) / 3.0,
    ];
    assert_close(
        loss(Estimator::Cesaro, 1),
        -probabilities.iter().product::<f64>().ln(),
        ROUNDING,
        "Cesàro",
    );
}

#[test]
fn plain_counting_loses_everything_at_its_first_surprise() {
    let standings = race(sequences("a a a b a"), &[Estimator::Empirical]);
    let lane = lane(&standings, Estimator::Empirical, 1);
    assert_eq!(lane.impossible_step, Some(4));
    assert!(lane.loss_nats[3].is_finite() && lane.loss_nats[4..] == [f64::INFINITY; 2]);
}

#[test]
fn a_long_race_is_thinned_and_won_by_the_order_that_made_the_data() {
    let standings = race(sequences(&"aabb".repeat(2501)), &[Estimator::ADD_ONE]);
    assert!((200..=401).contains(&standings.steps.len()));
    assert_eq!(standings.steps.last(), Some(&10_004));
    assert_eq!(standings.leader().unwrap().order, 2);
}
