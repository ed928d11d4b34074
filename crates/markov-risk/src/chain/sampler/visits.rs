//! Counting and finding visits in a drawn path, with `memchr`'s vector instructions.

use memchr::memchr_iter;

/// Up to here, a pass of vector comparisons for each context beats a counter for each step.
const FEW_CONTEXTS: usize = 12;

/// Adds the visits in `path` to `visits`.
pub fn count_visits(path: &[u8], visits: &mut [u32]) {
    if visits.len() <= FEW_CONTEXTS {
        for (context, visits) in visits.iter_mut().enumerate() {
            *visits += visits_to(context as u8, path);
        }
    } else {
        for &context in path {
            visits[usize::from(context)] += 1;
        }
    }
}

/// The place of the visit to `context` that has `earlier` visits before it. There must be one.
pub fn place_of_visit(mut path: &[u8], context: u8, mut earlier: u32) -> usize {
    let mut place = 0;
    while path.len() > 1 {
        let (older, newer) = path.split_at(path.len() / 2);
        match earlier.checked_sub(visits_to(context, older)) {
            Some(left) => (path, earlier, place) = (newer, left, place + older.len()),
            None => path = older,
        }
    }
    place
}

fn visits_to(context: u8, path: &[u8]) -> u32 {
    memchr_iter(context, path).count() as u32
}
