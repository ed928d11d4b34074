use markov_risk_lab::math::sort::sorted_by;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

#[test]
fn sorting_is_stable_and_agrees_with_the_standard_library() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for len in 0..200 {
        let mut items: Vec<(u8, usize)> = (0..len).map(|at| (rng.random_range(0..9), at)).collect();
        let ours = sorted_by(items.clone(), |a, b| a.0.cmp(&b.0));
        items.sort_by_key(|item| item.0);
        assert_eq!(ours, items);
    }
}
