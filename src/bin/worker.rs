fn main() {
    #[cfg(target_arch = "wasm32")]
    markov_risk_lab::ui::start_worker();
}
