//! The two-state chains with an assumed gap, and grids on them.
//!
//! A chain flips with probabilities a and b, and its absolute gap is 1 − |1 − a − b|. Distances are
//! in Fisher's metric for a path of length n: chains one unit apart differ by one standard error.

use std::iter::once;

use itertools::Itertools;

use super::cell::exit_rate;

/// The least n·b. A chain that never flips has no single stationary distribution.
const LEAST_FLIPS: f64 = 1e-6;
/// A rarely visited state is resolved as if it were left this much more often.
const SPARE_EXITS: f64 = 1.0;
/// The grid's lines are this much closer than the chains on one line.
const LINE_CROWDING: f64 = 1.15;
/// The chains on a border are this much closer, since a least favourable prior piles up there.
const BORDER_CROWDING: f64 = 2.5;
/// The steps of the midpoint rule that measures a line of the grid.
const RULER_STEPS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Class {
    pub n: u64,
    /// 0 if none is assumed.
    pub gap: f64,
}

impl Class {
    pub fn new(n: u64, assumed_gap: Option<f64>) -> Self {
        Self {
            n,
            gap: assumed_gap.unwrap_or(0.0),
        }
    }

    pub fn length(&self) -> f64 {
        self.n as f64
    }

    /// The mean number of times that a path leaves either one of the states.
    pub fn mean_exits(&self, flips: [f64; 2]) -> f64 {
        self.length() * exit_rate(flips)
    }

    /// The least and the greatest b of the class's chains with this a.
    pub fn range_of_b(&self, a: f64) -> (f64, f64) {
        let most = (2.0 - self.gap - a).min(1.0);
        (
            (self.gap - a).max(LEAST_FLIPS / self.length()).min(most),
            most,
        )
    }

    /// The chain of the class with the same a, and the nearest b.
    pub fn clamp(&self, [a, b]: [f64; 2]) -> [f64; 2] {
        let (least, most) = self.range_of_b(a);
        [a, b.clamp(least, most)]
    }

    /// How far the `angle` of each flip probability moves in one unit of distance.
    pub fn standard_errors(&self, flips: [f64; 2]) -> [f64; 2] {
        let exits = self.mean_exits(flips) + SPARE_EXITS;
        flips.map(|p| 0.5 * (p / exits).max(1.0 / self.length()).sqrt())
    }

    /// Chains with a ≤ b and up to `most_exits` on average, about `spacing` apart.
    pub fn grid(&self, spacing: f64, most_exits: f64) -> Vec<[f64; 2]> {
        let most_rate = most_exits / self.length();
        let lines = self.lines(spacing / LINE_CROWDING, most_rate);
        let mut grid = lines
            .into_iter()
            .flat_map(|a| self.line(a, spacing, most_rate))
            .collect_vec();

        // The borders are b = 1, a + b = γ₀ and a + b = 2 − γ₀.
        for p in self
            .lines(spacing / BORDER_CROWDING, most_rate)
            .into_iter()
            .skip(1)
        {
            let borders = [
                (p < 1.0 - self.gap, [p, 1.0]),
                (p < self.gap / 2.0, [p, self.gap - p]),
                (p < self.gap / 2.0, [1.0 - self.gap + p, 1.0 - p]),
            ];
            let is_wanted = |&(exists, flips): &(bool, _)| exists && exit_rate(flips) <= most_rate;
            grid.extend(
                borders
                    .into_iter()
                    .filter(is_wanted)
                    .map(|(_, flips)| flips),
            );
        }
        grid
    }

    /// The values of a on which the grid has lines, from 0 up.
    fn lines(&self, spacing: f64, most_rate: f64) -> Vec<f64> {
        let length = self.length();
        // With a ≤ b the exit rate is at least a/2, and on a + b = γ₀ it is a·(1 − a/γ₀).
        let on_edge = 2.0 * most_rate / (1.0 + (1.0 - 4.0 * most_rate / self.gap).max(0.0).sqrt());
        let most_a = on_edge.min(1.0 - self.gap / 2.0);
        let density = |angle: f64| {
            let from_edge = length * angle.sin().min(angle.cos()).powi(2);
            2.0 * length.sqrt() * crowding(from_edge) / spacing
        };
        // A line passes through each corner of the class.
        let corners = [0.0, self.gap / 2.0, 1.0 - self.gap, most_a].map(|a| angle(a.min(most_a)));
        let stretches = corners
            .into_iter()
            .sorted_by(f64::total_cmp)
            .tuple_windows();
        let lines =
            stretches.flat_map(|(low, high)| spaced(low, high, density).into_iter().skip(1));
        once(0.0).chain(lines.map(probability)).collect()
    }

    /// The grid's chains with one a. The logarithm of tan(angle/2) resolves b near both 0 and 1.
    fn line(&self, a: f64, spacing: f64, most_rate: f64) -> Vec<[f64; 2]> {
        if a == 0.0 {
            return vec![[0.0, 1.0]];
        }
        let most_b = 1.0 / (1.0 / most_rate - 1.0 / a).max(1.0);
        let [low, high] =
            [a, most_b.max(a)].map(|b| (angle(self.clamp([a, b])[1]) / 2.0).tan().ln());
        let chain = |log: f64| self.clamp([a, probability(2.0 * log.exp().atan())]);
        let density = |log| {
            let flips @ [_, b] = chain(log);
            let exits = self.mean_exits(flips) + SPARE_EXITS;
            2.0 * exits.sqrt() * crowding(exits * (1.0 - b) / b) / spacing
        };
        spaced(low, high, density).into_iter().map(chain).collect()
    }
}

/// How much denser the grid is where some count has this mean. Risks bend most near a count of 0.
fn crowding(mean_count: f64) -> f64 {
    1.0 + 1.5 / (1.0 + mean_count / 6.0)
}

/// The angle whose squared sine is p. A count's standard error is the same at all angles.
pub fn angle(p: f64) -> f64 {
    p.clamp(0.0, 1.0).sqrt().asin()
}

pub fn probability(angle: f64) -> f64 {
    angle.sin().powi(2)
}

/// Points from `low` to `high`, with about `density` of them in each unit.
fn spaced(low: f64, high: f64, density: impl Fn(f64) -> f64) -> Vec<f64> {
    let step = (high - low) / RULER_STEPS as f64;
    let mut ruler = vec![0.0];
    for i in 0..RULER_STEPS {
        ruler.push(ruler[i] + step * density(low + (i as f64 + 0.5) * step));
    }
    let total = ruler[RULER_STEPS];
    // A line far shorter than the spacing is one point.
    let intervals = (total - 0.01).ceil().max(0.0) as usize;
    let point = |index: usize| {
        let mark = total * index as f64 / intervals as f64;
        let i = ruler.partition_point(|&passed| passed <= mark) - 1;
        low + step * (i as f64 + (mark - ruler[i]) / (ruler[i + 1] - ruler[i]))
    };
    (0..intervals).map(point).chain([high]).collect()
}
