//! When a simulation shows its first interval, and why it stops.

use markov_risk::Incremental;
use markov_risk::chain::Start;
use markov_risk::estimator::Estimator;
use markov_risk::risk::simulated::{Simulation, StopReason};
use test_support::chain_of;

use super::{STICKY, until_first_interval};

fn finished(table: &str, n: u64, start: Start, estimator: Estimator) -> Simulation {
    let chain = chain_of(table, n, &[]).with_start(start).unwrap();
    let mut simulation = Simulation::new(&chain, n, &[estimator], 1);
    simulation.run_to_end();
    simulation
}

fn relative_error(simulation: &Simulation) -> f64 {
    let risk = simulation.risks()[0].unwrap();
    risk.standard_error().unwrap() / risk.nats()
}

#[test]
fn a_run_that_stops_as_precise_is_within_one_percent() {
    let simulation = finished(STICKY, 100, Start::Stationary, Estimator::ADD_ONE);
    assert_eq!(simulation.stop_reason(), Some(StopReason::Precise));
    assert!(relative_error(&simulation) <= 0.01);
}

#[test]
fn a_run_with_no_loss_or_no_finite_risk_says_so() {
    let reason = |table| finished(table, 100, Start::Fixed(0), Estimator::Empirical).stop_reason();
    assert_eq!(reason("0,1;1,0"), Some(StopReason::NoLoss));
    assert_eq!(reason(STICKY), Some(StopReason::NothingToSimulate));
}

#[test]
#[ignore = "takes half a minute"]
fn a_run_that_the_work_limit_ends_says_so() {
    let simulation = finished(STICKY, 100_000_000, Start::Stationary, Estimator::ADD_ONE);
    assert_eq!(simulation.stop_reason(), Some(StopReason::WorkLimit));
    assert!(relative_error(&simulation) > 0.01);
}

#[test]
fn the_first_interval_waits_longer_where_rare_moves_skew_the_losses() {
    let n = 200_000;
    let first = |table| until_first_interval(&chain_of(table, n, &[]), n, Estimator::ADD_ONE, 1);
    let (sticky, well_mixed) = (first(STICKY), first("0.6,0.4;0.3,0.7"));
    assert!(sticky.paths() >= 64 && well_mixed.paths() < 40);
    assert_eq!(sticky.stop_reason(), None);
}
