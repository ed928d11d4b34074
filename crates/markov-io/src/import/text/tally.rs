//! The counts on which the reader's choices rest.

use itertools::Itertools;

/// The commonest size, and of several the one that comes last.
pub fn usual_size(sizes: impl Iterator<Item = usize>) -> Option<usize> {
    let sizes = sizes.collect_vec();
    let counts = sizes.iter().copied().counts();
    sizes.into_iter().max_by_key(|size| counts[size])
}

/// Whether more than half of the items pass.
pub fn mostly<T>(items: impl IntoIterator<Item = T>, passes: impl FnMut(T) -> bool) -> bool {
    share(items, passes) > 0.5
}

/// The fraction of the items that pass, which is 0 if there are none.
pub fn share<T>(items: impl IntoIterator<Item = T>, passes: impl FnMut(T) -> bool) -> f64 {
    let (passed, all) = (items.into_iter().map(passes)).fold((0, 0), |(passed, all), passes| {
        (passed + u32::from(passes), all + 1)
    });
    f64::from(passed) / f64::from(all.max(1))
}

/// The number of different labels.
pub fn variety(labels: &[&str]) -> usize {
    labels.iter().unique().count()
}
