fn main() {
    #[cfg(target_arch = "wasm32")]
    markov_risk_lab::ui::start();
}

/// For the benchmark: draws `steps` steps of a matrix of numbers, and returns the last state.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn sample(probabilities: &[f64], states: usize, steps: usize) -> Option<u8> {
    use markov_risk::chain::{Chain, sampler::Trajectory};
    let chain = Chain::from_rows(&probabilities.chunks(states).collect::<Vec<_>>()).ok()?;
    let mut path = vec![0; steps];
    Trajectory::new(&chain, 1).fill(&mut path);
    std::hint::black_box(path).pop()
}
