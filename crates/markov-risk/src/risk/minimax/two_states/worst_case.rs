//! The search for the chain on which a rule does worst: a grid, then climbs from its highest peaks.

use itertools::Itertools;

use super::table::RuleTable;
use crate::estimator::minimax::class::{Class, angle, probability};
use crate::estimator::minimax::design::{add_half_exits, grid_spacing};
use crate::math::Climb;

/// The spacing of the search's grid, as a share of that of the prior's.
const REFINEMENT: f64 = 0.65;
/// The chains tried in one call of `advance`: 1 to 3 ms.
const PIECE_CHAINS: usize = 80;
/// The peaks that are climbed.
const CLIMBS: usize = 10;
/// Grid points that lie within this many spacings of a higher one belong to its peak.
const PEAK_RADIUS: f64 = 1.8;
/// In spacings of the grid.
const FIRST_STRIDE: f64 = 0.4;
const LEAST_STRIDE: f64 = 0.03;
/// Where the rule is add-½, its risk varies only within a few steps of a probability of 0 or 1.
/// These are the probabilities tried there: n·p, then p, then n·(1 − p).
const FROM_ZERO: [f64; 3] = [40.0, 80.0, 200.0];
const CENTRAL: [f64; 3] = [0.1, 0.5, 0.9];
const FROM_ONE: [f64; 5] = [25.0, 10.0, 5.0, 2.0, 0.0];

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub flips: [f64; 2],
    pub nats: f64,
}

#[derive(Clone, Debug)]
pub struct WorstCaseSearch {
    class: Class,
    spacing: f64,
    untried: Vec<[f64; 2]>,
    tried: Vec<Trial>,
    /// The peaks still to climb, once the grid has been tried.
    peaks: Vec<[f64; 2]>,
}

impl WorstCaseSearch {
    pub fn new(class: Class) -> Self {
        let spacing = REFINEMENT * grid_spacing(class.n);
        let most_exits = add_half_exits(class.n);
        let rates = (FROM_ZERO.map(|steps| steps / class.length()).into_iter())
            .chain(CENTRAL)
            .chain(FROM_ONE.map(|steps| 1.0 - steps / class.length()))
            .filter(|rate| (0.0..=1.0).contains(rate));
        let mixing = rates
            .combinations_with_replacement(2)
            .map(|pair| class.clamp([pair[0], pair[1]]))
            .filter(|&flips| class.mean_exits(flips) > most_exits);
        let untried = mixing.chain(class.grid(spacing, most_exits)).collect();
        Self {
            class,
            spacing,
            untried,
            tried: Vec::new(),
            peaks: Vec::new(),
        }
    }

    /// Tries some chains of the grid, or climbs one peak.
    pub fn search_further(&mut self, table: &RuleTable) {
        if let Some(peak) = self.peaks.pop() {
            return self.climb(table, peak);
        }
        for flips in self
            .untried
            .split_off(self.untried.len().saturating_sub(PIECE_CHAINS))
        {
            self.try_chain(table, flips);
        }
        if self.untried.is_empty() {
            self.peaks = self.highest_peaks();
        }
    }

    pub fn is_done(&self) -> bool {
        self.untried.is_empty() && self.peaks.is_empty()
    }

    pub fn worst(&self) -> Option<Trial> {
        self.tried
            .iter()
            .copied()
            .max_by(|a, b| a.nats.total_cmp(&b.nats))
    }

    fn try_chain(&mut self, table: &RuleTable, flips: [f64; 2]) -> f64 {
        let nats = table.risk(flips).unwrap_or(0.0);
        self.tried.push(Trial { flips, nats });
        nats
    }

    fn highest_peaks(&self) -> Vec<[f64; 2]> {
        let descending = self
            .tried
            .iter()
            .sorted_by(|a, b| b.nats.total_cmp(&a.nats));
        let angles = descending.map(|trial| trial.flips.map(angle)).collect_vec();
        let is_peak = |&(rank, here): &(usize, &[f64; 2])| {
            let errors = self.class.standard_errors(here.map(probability));
            angles[..rank].iter().all(|higher| {
                let [x, y] = [0, 1].map(|i| (higher[i] - here[i]) / errors[i]);
                x * x + y * y > (PEAK_RADIUS * self.spacing).powi(2)
            })
        };
        let peaks = angles.iter().enumerate().filter(is_peak);
        peaks
            .map(|(_, peak)| peak.map(probability))
            .take(CLIMBS)
            .collect()
    }

    /// Climbs in a, and in b's place within its range, so that a move can follow the class's border.
    fn climb(&mut self, table: &RuleTable, peak @ [a, b]: [f64; 2]) {
        let (class, spacing) = (self.class, self.spacing);
        let (least, most) = class.range_of_b(a);
        let start = [a, (b - least) / (most - least).max(f64::MIN_POSITIVE)].map(angle);
        let errors = class.standard_errors(peak);
        let mut climb = Climb::new(vec![0.0; 2], FIRST_STRIDE, LEAST_STRIDE);
        while !climb.is_done() {
            climb.try_next_point(|offset| {
                let [a, place] =
                    [0, 1].map(|i| probability(start[i] + offset[i] * spacing * errors[i]));
                let (least, most) = class.range_of_b(a);
                self.try_chain(table, class.clamp([a, least + place * (most - least)]))
            });
        }
    }
}
