//! Stable sorting with one copy of std's sort, which would otherwise add 2.5 kB to the download for
//! each type and comparison.

use std::cmp::Ordering;

/// The indices below `len`, least first.
pub fn ranking(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..len).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = ranking(items.len(), &|a, b| compare(&items[a], &items[b]));
    for place in 0..items.len() {
        // An item from an earlier place has been swapped away: follow it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
        items.swap(place, sources[place]);
    }
}

pub fn sorted_by<T>(
    items: impl IntoIterator<Item = T>,
    compare: impl Fn(&T, &T) -> Ordering,
) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    sort_by(&mut items, compare);
    items
}
