//! Sums over all paths of length n, from a few thousand cells.

use std::ops::Range;

use super::cell::{Cell, Ending, logs};
use super::nodes::nodes;

/// How finely a sum over paths is taken.
#[derive(Clone, Copy, Debug)]
pub struct Resolution {
    /// The spacing of the nodes, in standard deviations of a count.
    spacing: f64,
    /// The integers taken at each end of a range of stays.
    head: usize,
    /// A cell is left out if its share of n × risk is below about e to the minus this.
    depth: f64,
}

impl Resolution {
    /// About four digits of a risk.
    pub const BOUNDS: Self = Self {
        spacing: 1.05,
        head: 4,
        depth: 15.0,
    };

    /// Six digits of a risk.
    pub const EXACT: Self = Self {
        spacing: 0.4,
        head: 12,
        depth: 22.0,
    };

    /// The numbers of exits that matter on a chain with this mean, by Bernstein's inequality.
    pub fn likely_exits(&self, mean: f64) -> Range<f64> {
        let spread = (2.0 * self.depth * mean).sqrt();
        mean - spread - 1.0..mean + spread + self.depth / 2.0
    }
}

/// A run of cells that matter holds at least about this many, so a scan may skip as many.
const SCAN_STRIDE: usize = 4;

/// Weighted cells, in order of their number of exits.
#[derive(Clone, Debug)]
pub struct Quadrature {
    n: f64,
    resolution: Resolution,
    cells: Vec<WeightedCell>,
    /// The cells of each number of flips.
    layers: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Debug)]
struct WeightedCell {
    cell: Cell,
    /// The logarithm of the number of paths that the cell stands for.
    log_paths: f64,
    /// The cell is left out for a chain that gives each of its paths a lower log-probability.
    least_log_probability: f64,
}

impl Quadrature {
    /// Covers the paths whose number of exits is in a range. The terms of a sum may jump after
    /// `last_before_jump` exits.
    pub fn new(
        n: u64,
        exits: Range<f64>,
        last_before_jump: Option<usize>,
        resolution: Resolution,
    ) -> Self {
        let mut quadrature = Self {
            n: n as f64,
            resolution,
            cells: Vec::new(),
            layers: Vec::new(),
        };
        let growth = resolution.spacing * (2.0 / (n as f64).sqrt()).max(1.0 / exits.end.sqrt());
        let head = last_before_jump
            .map_or(0, |last| last + 1)
            .max(2 * resolution.head);
        let mut layers = Vec::new();
        for starts_elsewhere in [false, true] {
            let steps = n - 1 - u64::from(starts_elsewhere);
            for node in nodes((steps / 2) as f64, head, growth)
                .skip_while(|node| node.value < exits.start)
                .take_while(|node| node.value < exits.end)
            {
                let stays = 2.0 * node.rest + (steps % 2) as f64;
                layers.push((
                    Cell {
                        starts_elsewhere,
                        exits: node.value,
                        stays,
                        other_stays: 0.0,
                    },
                    node.weight,
                ));
            }
        }
        layers.sort_by(|a, b| a.0.exits.total_cmp(&b.0.exits));
        for (whole, weight) in layers {
            quadrature.add_layer(whole, weight);
        }
        quadrature
    }

    /// Adds `whole`, whose stays are all in the last state, and the other ways to divide them.
    fn add_layer(&mut self, whole: Cell, weight: f64) {
        let Resolution {
            spacing,
            head,
            depth,
        } = self.resolution;
        let growth = spacing * (1.0 / (whole.exits + 3.0) + 3.0 / (whole.stays + 30.0)).sqrt();
        let count = if whole.flips() == 0.0 { 1 } else { usize::MAX };
        let start = self.cells.len();
        for other in nodes(whole.stays, head, growth).take(count) {
            let cell = Cell {
                stays: other.rest,
                other_stays: other.value,
                ..whole
            };
            let log_paths = cell.log_paths() + (weight * other.weight).ln();
            // A rare cell can matter: after a short stay, the loss is far above 1/n.
            let typical_loss = cell.add_half()[0];
            let least_log_probability = -depth - log_paths - (self.n * typical_loss).ln();
            self.cells.push(WeightedCell {
                cell,
                log_paths,
                least_log_probability,
            });
        }
        self.layers.push(start..self.cells.len());
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &Cell> {
        self.cells.iter().map(|weighted| &weighted.cell)
    }

    /// The mean of `term` over all paths, counting 0 for those with the other ending.
    pub fn expectation(&self, ending: &Ending, term: impl Fn(&Cell) -> f64) -> f64 {
        let likelihood = self.likelihood(ending);
        let spans = likelihood.spans(self.cells.len());
        let cells =
            spans.flat_map(|(span, probabilities)| self.cells[span].iter().zip(probabilities));
        cells
            .map(|(weighted, probability)| probability * term(&weighted.cell))
            .sum()
    }

    /// The probabilities of the cells that matter on one ending of a chain.
    pub fn likelihood(&self, ending: &Ending) -> Likelihood {
        let likely_exits = self.resolution.likely_exits(self.n * ending.exit_rate);
        let matters =
            |cell: &WeightedCell| ending.log_probability(&cell.cell) > cell.least_log_probability;
        let (mut spans, mut probabilities) = (Vec::new(), Vec::new());
        for layer in &self.layers {
            let cells = &self.cells[layer.clone()];
            if !likely_exits.contains(&cells[0].cell.exits) {
                continue;
            }
            let samples = (0..cells.len() - 1)
                .step_by(SCAN_STRIDE)
                .chain([cells.len() - 1]);
            let mut hits = samples.filter(|&index| matters(&cells[index]));
            let Some(first) = hits.next() else { continue };
            let last = hits.next_back().unwrap_or(first);
            let start = first
                - cells[..first]
                    .iter()
                    .rev()
                    .take_while(|cell| matters(cell))
                    .count();
            let end = last
                + cells[last..]
                    .iter()
                    .take_while(|cell| matters(cell))
                    .count();
            spans.push(layer.start + start..layer.start + end);
            let probability =
                |cell: &WeightedCell| (ending.log_probability(&cell.cell) + cell.log_paths).exp();
            probabilities.extend(cells[start..end].iter().map(probability));
        }
        Likelihood {
            row: ending.row,
            log_row: logs(ending.row),
            spans,
            probabilities,
        }
    }
}

/// One ending's probabilities, on spans of a quadrature's cells.
#[derive(Clone, Debug)]
pub struct Likelihood {
    row: [f64; 2],
    log_row: [f64; 2],
    spans: Vec<Range<usize>>,
    probabilities: Vec<f64>,
}

impl Likelihood {
    /// Each span among the first `cells` cells, with its probabilities.
    fn spans(&self, cells: usize) -> impl Iterator<Item = (Range<usize>, &[f64])> {
        let mut rest = &self.probabilities[..];
        self.spans
            .iter()
            .take_while(move |span| span.end <= cells)
            .map(move |span| {
                let probabilities;
                (probabilities, rest) = rest.split_at(span.len());
                (span.clone(), probabilities)
            })
    }

    /// Adds `weight` times the probability of each cell and next step, as far as `masses` reaches.
    pub fn add_to(&self, masses: &mut [[f64; 2]], weight: f64) {
        let [leave, stay] = self.row.map(|p| weight * p);
        for (span, probabilities) in self.spans(masses.len()) {
            for (mass, p) in masses[span].iter_mut().zip(probabilities) {
                *mass = [mass[0] + leave * p, mass[1] + stay * p];
            }
        }
    }

    /// The KL risk of guesses with these logarithms, from the cells that they reach.
    pub fn risk(&self, log_guesses: &[[f64; 2]]) -> f64 {
        let [log_leave, log_stay] = self.log_row;
        let mut sums = [0.0; 2];
        for (span, probabilities) in self.spans(log_guesses.len()) {
            for (log, p) in log_guesses[span].iter().zip(probabilities) {
                sums = [
                    sums[0] + p * (log_leave - log[0]),
                    sums[1] + p * (log_stay - log[1]),
                ];
            }
        }
        self.row[0] * sums[0] + self.row[1] * sums[1]
    }
}
