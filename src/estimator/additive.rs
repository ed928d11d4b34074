//! Add-c, (5) and (98). The empirical rule is c = 0.

/// (N_ij + c) / (N_i + kc). With N_i = 0 that is uniform for every c > 0, and so for c = 0.
pub(super) fn guess(counts: &[u32], smoothing: f64) -> Vec<f64> {
    let states = counts.len() as f64;
    let visits = counts.iter().sum::<u32>();
    if visits == 0 {
        return vec![1.0 / states; counts.len()];
    }
    let total = f64::from(visits) + states * smoothing;
    let chance = |&count: &u32| (f64::from(count) + smoothing) / total;
    counts.iter().map(chance).collect()
}
