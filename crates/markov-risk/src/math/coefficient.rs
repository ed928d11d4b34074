//! One coefficient of a power series from a few of its values, after Abate and Whitt.
//!
//! Cauchy's integral, by the trapezoid rule on w_j = exp(−(A + 2πij)/(2N)), gives
//!
//! ```text
//! [w^N] H = e^(A/2)/N · Σ″_{j=0..N} (−1)^j Re H(w_j)        (″: first and last term halved)
//! ```
//!
//! up to e^−A times the coefficient of w^3N. Where H is smooth the terms alternate and cancel. So
//! only windows of j around the singularities of H are summed, with Euler's binomial weights beyond
//! their edges, and a window widens until moving its edges changes nothing.

use std::f64::consts::PI;
use std::ops::{AddAssign, Mul, RangeInclusive};

use num_complex::Complex64;

/// The terms beyond each edge of a window, over which the weight falls to 0.
const TAPER: u64 = 14;
/// The first window's last term: enough for a series that is smooth away from w = 1.
const FIRST_EDGE: u64 = 14;
/// Up to this index every term is summed, so singularities need not be known.
pub const ALL_TERMS_UP_TO: u64 = FIRST_EDGE + TAPER;
/// An edge has settled when moving it one step changes the sum by this share.
const SETTLED: f64 = 2e-9;
/// An edge that has not settled moves by this many terms, plus an eighth of its window.
const WIDENING: u64 = 4;
/// No window widens beyond this many terms in all; a ring of 256 needs about half as many.
const MAX_TERMS: usize = 50_000;
/// The rounding error of a value, as a share of the sizes of its parts.
const ROUNDING: f64 = 1e-15;

/// A value of a series, and the total size of the parts that were added to get it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    pub sum: Complex64,
    size: f64,
}

impl From<Complex64> for Value {
    fn from(sum: Complex64) -> Self {
        let size = sum.l1_norm();
        Self { sum, size }
    }
}

impl AddAssign for Value {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.size += other.size;
    }
}

impl Mul<Complex64> for Value {
    type Output = Self;

    fn mul(self, factor: Complex64) -> Self {
        Self {
            sum: self.sum * factor,
            size: self.size * factor.l1_norm(),
        }
    }
}

/// A coefficient, and an estimate of its error from rounding and from the windows' edges.
#[derive(Clone, Copy, Debug)]
pub struct Coefficient {
    pub value: f64,
    pub error: f64,
}

/// How densely the circle is sampled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lattice {
    /// A = 20. It lets in 2·10⁻⁹ of a later coefficient and multiplies rounding by 22,000.
    Coarse,
    /// Five points for each term, on a circle nearer to 1, and A = 30: 10⁻¹³ and 20.
    Fine,
}

impl Lattice {
    fn points_per_term(self) -> i64 {
        match self {
            Self::Coarse => 1,
            Self::Fine => 5,
        }
    }

    /// −N·ln|w|
    fn damping(self) -> f64 {
        match self {
            Self::Coarse => 10.0,
            Self::Fine => 3.0,
        }
    }
}

/// The point w = exp(−damping − iπ·step/half_turn). Its angle is held exactly.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    damping: f64,
    step: i64,
    half_turn: i64,
}

impl Point {
    /// w and 1 − w, each to full relative precision.
    pub fn with_complement(self) -> (Complex64, Complex64) {
        let (sin, cos) = (self.angle() / 2.0).sin_cos();
        let loss = -(-self.damping).exp_m1();
        let complement = 2.0 * (1.0 - loss) * sin * Complex64::new(sin, -cos) + loss;
        (1.0 - complement, complement)
    }

    /// arg w, between −π and π.
    pub fn angle(self) -> f64 {
        -PI * (self.step as f64 / self.half_turn as f64)
    }

    /// The point with the same modulus and a multiple of the angle.
    pub fn turned(self, multiple: i64) -> Self {
        let half_turn = i128::from(self.half_turn);
        let step = i128::from(self.step) * i128::from(multiple);
        let step = ((step + half_turn).rem_euclid(2 * half_turn) - half_turn) as i64;
        Self { step, ..self }
    }
}

/// The coefficients of w^N in several series with real coefficients, found one point at a time.
#[derive(Clone, Debug)]
pub struct Extraction {
    index: u64,
    series: usize,
    lattice: Lattice,
    /// The terms with full weight. They are in order, and their tapers do not overlap.
    windows: Vec<RangeInclusive<u64>>,
    /// Each j with (−1)^j·H(w_j) for each series, in order of j.
    terms: Vec<(u64, Vec<Value>)>,
    /// The points still to be taken: a term, and an offset from it on the fine lattice.
    pending: Vec<(u64, i64)>,
}

impl Extraction {
    /// `peaks` are the ranges of j, other than near 0, where a singularity is close to w_j.
    pub fn new(index: u64, series: usize, lattice: Lattice, peaks: &[RangeInclusive<u64>]) -> Self {
        let mut extraction = Self {
            index,
            series,
            lattice,
            windows: Vec::new(),
            terms: Vec::new(),
            pending: Vec::new(),
        };
        extraction.cover([&[0..=FIRST_EDGE], peaks].concat());
        extraction
    }

    /// Takes one point, at which `evaluate` adds each series' value to its place.
    pub fn take_point(&mut self, evaluate: impl FnOnce(Point, &mut [Value])) {
        let Some((j, offset)) = self.pending.pop() else {
            return;
        };
        let points = self.lattice.points_per_term();
        let point = Point {
            damping: self.lattice.damping() / self.index as f64,
            step: j as i64 * points + offset,
            half_turn: self.index as i64 * points,
        };
        let mut values = vec![Value::default(); self.series];
        evaluate(point, &mut values);

        let sign = if j % 2 == 0 { 1.0 } else { -1.0 };
        let weight =
            Complex64::from_polar(sign / points as f64, PI * offset as f64 / points as f64);
        let place = self.place_of(j);
        for (term, value) in self.terms[place].1.iter_mut().zip(values) {
            *term += value * weight;
        }
        if self.pending.is_empty() && self.terms.len() < MAX_TERMS {
            self.widen();
        }
    }

    pub fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    /// One for each series, once the extraction is done.
    pub fn coefficients(&self) -> Vec<Coefficient> {
        let scale = self.lattice.damping().exp() / self.index as f64;
        let coefficient = |series| {
            let Coefficient { value, error } = self.weighted_sum(series);
            let edges = self
                .windows
                .iter()
                .flat_map(|window| self.edge_changes(window, series));
            Coefficient {
                value: scale * value,
                error: scale * (error + edges.sum::<f64>()),
            }
        };
        (0..self.series).map(coefficient).collect()
    }

    /// Makes windows of these ranges, and queues the terms that they lack.
    fn cover(&mut self, mut ranges: Vec<RangeInclusive<u64>>) {
        ranges.sort_by_key(|range| *range.start());
        self.windows.clear();
        for range in ranges {
            let (mut start, mut end) = range.into_inner();
            if end + TAPER >= self.index {
                end = self.index;
            }
            if let Some(near) = self.windows.pop_if(|last| start <= last.end() + 2 * TAPER) {
                (start, end) = (*near.start(), end.max(*near.end()));
            }
            self.windows.push(start..=end);
        }

        // Windows only grow, so every known term is met again, in order.
        let mut known = std::mem::take(&mut self.terms).into_iter().peekable();
        let reach = self.lattice.points_per_term() / 2;
        for window in &self.windows {
            for j in self.with_tapers(window) {
                let term = known.next_if(|term| term.0 == j).unwrap_or_else(|| {
                    self.pending
                        .extend((-reach..reach + 1).map(|offset| (j, offset)));
                    (j, vec![Value::default(); self.series])
                });
                self.terms.push(term);
            }
        }
    }

    fn place_of(&self, j: u64) -> usize {
        self.terms.partition_point(|term| term.0 < j)
    }

    fn with_tapers(&self, window: &RangeInclusive<u64>) -> RangeInclusive<u64> {
        window.start().saturating_sub(TAPER)..=(window.end() + TAPER).min(self.index)
    }

    /// Moves every edge that has not settled.
    fn widen(&mut self) {
        let tolerances: Vec<f64> = (0..self.series)
            .map(|series| self.weighted_sum(series))
            .map(|sum| SETTLED * sum.value.abs() + sum.error)
            .collect();
        let widened = |window: &RangeInclusive<u64>| {
            let stride = WIDENING + (window.end() - window.start()) / 8;
            let [down, up] = [0, 1].map(|side| {
                let moves = |series| self.edge_changes(window, series)[side] > tolerances[series];
                stride * u64::from((0..self.series).any(moves))
            });
            window.start().saturating_sub(down)..=window.end() + up
        };
        let windows: Vec<_> = self.windows.iter().map(widened).collect();
        if windows != self.windows {
            self.cover(windows);
        }
    }

    /// Σ″ of the terms under Euler's weights, and its rounding error.
    fn weighted_sum(&self, series: usize) -> Coefficient {
        let (mut value, mut variance) = (0.0, 0.0);
        for window in &self.windows {
            let (first, last) = self.with_tapers(window).into_inner();
            for &(j, ref term) in &self.terms[self.place_of(first)..self.place_of(last + 1)] {
                let outside = window.start().saturating_sub(j) + j.saturating_sub(*window.end());
                let share = if j == 0 || j == self.index { 0.5 } else { 1.0 };
                let weight = share * BINOMIAL[outside as usize..].iter().sum::<f64>();
                value += weight * term[series].sum.re;
                variance += (weight * term[series].size).powi(2);
            }
        }
        let error = ROUNDING * variance.sqrt();
        Coefficient { value, error }
    }

    /// What moving the lower and the upper edge by one step would do to the sum. The modulus is
    /// taken, since the real part alone can happen to vanish.
    fn edge_changes(&self, window: &RangeInclusive<u64>, series: usize) -> [f64; 2] {
        let change = |first: u64| {
            let terms = self.terms[self.place_of(first)..].iter().zip(&BINOMIAL);
            terms
                .map(|((_, term), weight)| term[series].sum * weight)
                .sum::<Complex64>()
                .norm()
        };
        let (start, end) = (*window.start(), *window.end());
        [
            if start == 0 {
                0.0
            } else {
                change(start - TAPER)
            },
            if end == self.index { 0.0 } else { change(end) },
        ]
    }
}

/// The distribution of Binomial(TAPER, ½).
const BINOMIAL: [f64; TAPER as usize + 1] = {
    let mut distribution = [1.0 / (1 << TAPER) as f64; TAPER as usize + 1];
    let mut r = 1;
    while r < distribution.len() {
        distribution[r] = distribution[r - 1] * (distribution.len() - r) as f64 / r as f64;
        r += 1;
    }
    distribution
};
