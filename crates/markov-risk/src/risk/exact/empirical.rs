//! Whether the empirical rule's risk is infinite. That depends only on which paths are possible.

use crate::chain::structure::{Class, Classes, steps_from};
use crate::chain::{Chain, Start};
use crate::math::SquareMatrix;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Some path ends in a row that it has counted, and has missed a transition of that row.
    Infinite,
    /// Every path has gone all round a cycle that it cannot leave.
    Zero,
    /// The risk is the limit of add-c's as c falls to 0.
    Finite,
}

pub fn verdict(chain: &Chain, transitions: u64) -> Verdict {
    let (size, classes) = (chain.contexts(), Classes::of(chain));
    // From the classes, since a stationary probability can underflow.
    let starts: Vec<usize> = match chain.start() {
        Start::Fixed(first) => vec![first],
        Start::Stationary => classes
            .closed()
            .flat_map(|class| &class.members)
            .copied()
            .collect(),
    };
    let successors = |context| steps_from(chain, context).map(|(next, _)| next);
    let branches = |context| successors(context).count() > 1;
    let steps: Vec<(usize, usize)> = (0..size)
        .flat_map(|from| successors(from).map(move |to| (from, to)))
        .collect();
    let ends_after = |length| walk(size, &steps, &starts, length);
    let ends = ends_after(transitions);

    // The upper copy of the graph is for paths that have left `context` at least once.
    let can_miss = |context: usize, missed: usize| {
        let mut doubled = Vec::new();
        for &(from, to) in steps.iter().filter(|&&step| step != (context, missed)) {
            let rise = if from == context { size } else { 0 };
            doubled.extend([(from, to + rise), (from + size, to + size)]);
        }
        walk(2 * size, &doubled, &starts, transitions)[context + size]
    };
    let on_cycles = classes.all().iter().filter(|class| class.period.is_some());
    let mut suspects = on_cycles
        .flat_map(|class| class.members.iter().copied())
        .filter(|&context| ends[context] && branches(context));
    if suspects.any(|context| successors(context).any(|next| can_miss(context, next))) {
        return Verdict::Infinite;
    }

    let is_ring = |class: &&Class| !class.members.iter().any(|&context| branches(context));
    let rings: Vec<&Vec<usize>> = classes
        .closed()
        .filter(is_ring)
        .map(|class| &class.members)
        .filter(|members| members.iter().any(|&context| ends[context]))
        .collect();
    let longest = rings.iter().map(|members| members.len() as u64).max();
    let is_locked = |length| {
        let ends = ends_after(length);
        (0..size).all(|context| !ends[context] || rings.iter().any(|ring| ring.contains(&context)))
    };
    match longest.and_then(|lap| transitions.checked_sub(lap)) {
        Some(length) if is_locked(length) => Verdict::Zero,
        _ => Verdict::Finite,
    }
}

/// Which nodes a walk of exactly `length` steps from `starts` can end in, by repeated squaring.
fn walk(size: usize, steps: &[(usize, usize)], starts: &[usize], mut length: u64) -> Vec<bool> {
    let mut power = SquareMatrix::filled(size, false);
    steps.iter().for_each(|&step| power[step] = true);
    let mut ends: Vec<bool> = (0..size).map(|node| starts.contains(&node)).collect();
    while length > 0 {
        if length % 2 == 1 {
            ends = image(&ends, &power);
        }
        let mut square = power.clone();
        for node in 0..size {
            square
                .row_mut(node)
                .copy_from_slice(&image(power.row(node), &power));
        }
        // Once squaring changes nothing, any number of further strides is as good as one.
        length = if square == power {
            (length / 2).min(1)
        } else {
            length / 2
        };
        power = square;
    }
    ends
}

fn image(nodes: &[bool], steps: &SquareMatrix<bool>) -> Vec<bool> {
    let mut image = vec![false; nodes.len()];
    for (row, _) in steps.rows().zip(nodes).filter(|(_, is_in)| **is_in) {
        image
            .iter_mut()
            .zip(row)
            .for_each(|(reached, step)| *reached |= step);
    }
    image
}
