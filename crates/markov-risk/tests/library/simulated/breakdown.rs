use markov_risk::Incremental;
use markov_risk::chain::Start;
use markov_risk::estimator::Estimator;
use markov_risk::risk::simulated::Breakdown;
use test_support::definitions::guess;
use test_support::enumeration::{Path, paths};
use test_support::{assert_close, chain_of};

#[test]
fn both_splits_agree_with_the_sum_over_all_paths() {
    let (n, rule) = (9, Estimator::Cesaro);
    for start in [Start::Stationary, Start::Fixed(0)] {
        let chain = chain_of(super::STICKY, n, &[]).with_start(start).unwrap();
        let mut breakdown = Breakdown::new(&chain, n, rule, 1).unwrap();
        breakdown.run_to_end();
        let (split, paths) = (breakdown.split().unwrap(), paths(&chain, n));
        let losses: Vec<f64> = paths.iter().map(|path| path.loss(&chain, rule)).collect();
        let with_losses = || paths.iter().zip(&losses);

        let age = |path: &Path| {
            let before = path.symbols.iter().take_while(|&&s| s != path.last_context);
            n - before.count() as u64
        };
        assert_eq!(split.by_age.last().unwrap().ages, 8..=9);
        for bin in &split.by_age {
            let inside = with_losses().filter(|(path, _)| bin.ages.contains(&age(path)));
            let expected: f64 = inside.map(|(path, loss)| path.probability * loss).sum();
            let error = bin.risk.standard_error().unwrap();
            assert!((bin.risk.nats() - expected).abs() < 4.0 * error, "{bin:?}");
        }

        for bin in &split.by_loss {
            let inside = with_losses().filter(|(_, l)| (bin.from_nats..bin.to_nats).contains(l));
            let expected: f64 = inside.map(|(path, _)| path.probability).sum();
            // Four times the most that one draw per path could scatter.
            let allowed = 4.0 * 0.5 / (split.paths as f64).sqrt();
            assert!((bin.probability - expected).abs() < allowed, "{bin:?}");
        }
        let total = split.by_loss.iter().map(|bin| bin.risk_nats).sum();
        assert_close(total, split.total.nats(), 1e-12, start);
    }
}

#[test]
fn the_loss_on_likely_steps_is_the_coins_term_of_the_chain_rule() {
    let (n, rule) = (9, Estimator::ADD_ONE);
    let chain = chain_of("*,1/n,1/n;1/n,*,0.4;1/n,0.4,*", n, &[]);
    let mut breakdown = Breakdown::new(&chain, n, rule, 1).unwrap();
    breakdown.run_to_end();
    let split = breakdown.split().unwrap();
    // Only states 2 and 3 have two likely steps: those that stay in the pair.
    let on_coin = |path: &Path| {
        let (p, q) = (
            chain.row(path.last_context),
            guess(rule, &path.symbols, 3, 1),
        );
        let term = |j: usize| p[j] * (p[j] / (p[1] + p[2]) * (q[1] + q[2]) / q[j]).ln();
        path.probability * (term(1) + term(2))
    };
    let in_pair = paths(&chain, n)
        .into_iter()
        .filter(|path| path.last_context != 0);
    let expected: f64 = in_pair.map(|path| on_coin(&path)).sum();
    let error = split.on_likely_steps.standard_error().unwrap();
    assert!(
        (split.on_likely_steps.nats() - expected).abs() < 4.0 * error && error < 0.1 * expected
    );
    let by_age = split.by_age.iter().map(|bin| bin.on_likely_steps.nats());
    assert_close(by_age.sum(), split.on_likely_steps.nats(), 1e-9, "the bars");
}
