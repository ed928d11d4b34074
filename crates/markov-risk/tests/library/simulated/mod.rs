//! Estimators, samplers and simulated risk.

mod breakdown;
mod coverage;
mod estimators;
mod sampler;
mod simulation;
mod stopping;
mod walk;

use markov_risk::Incremental;
use markov_risk::chain::Chain;
use markov_risk::chain::sampler::Trajectory;
use markov_risk::estimator::Estimator;
use markov_risk::risk::Risk;
use markov_risk::risk::simulated::Simulation;

/// Chain (34) with p = 0.3.
const STICKY: &str = "*,1/n,1/n;1/n,*,0.3;1/n,0.3,*";

fn symbols(chain: &Chain, length: usize, seed: u64) -> Vec<u8> {
    let mut path = vec![0; length];
    Trajectory::new(chain, seed).fill(&mut path);
    path
}

/// Each kind of estimator that applies to the chain.
fn estimators_for(chain: &Chain) -> Vec<Estimator> {
    let hybrid = |assumed_gap| Estimator::Hybrid { assumed_gap };
    let mut all = vec![Estimator::ADD_ONE, Estimator::AddC(0.1), Estimator::Cesaro];
    all.extend([Estimator::Empirical, hybrid(None), hybrid(Some(0.05))]);
    all.retain(|rule| rule.objection(chain.states(), chain.order()).is_none());
    all
}

fn until_first_interval(chain: &Chain, n: u64, estimator: Estimator, seed: u64) -> Simulation {
    let mut simulation = Simulation::new(chain, n, &[estimator], seed);
    while simulation.risks()[0].is_none() {
        simulation.advance();
    }
    simulation
}

fn simulate(chain: &Chain, n: u64, estimators: &[Estimator], seed: u64) -> Vec<Risk> {
    let mut simulation = Simulation::new(chain, n, estimators, seed);
    simulation.run_to_end();
    simulation.risks().into_iter().flatten().collect()
}
