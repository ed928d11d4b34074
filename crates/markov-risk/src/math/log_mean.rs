//! The mean logarithm of a shifted geometric count.
//!
//! For G geometric on 0, 1, … with mean u, and y = 1 − e⁻ˢ,
//!
//! ```text
//! ψ_c(u) = E ln(G + c) − ln(1 + u) + γ_Euler
//!        = ∫₀^∞ [1 − e^−sc − s·e^−sc + u·(y − s·e^−sc)] / [(1 + (1 + u)s)(1 + uy)] ds/s
//! ```
//!
//! for complex u with Re u > −½. (1 + u)·ψ_c(u) varies slowly with L = ln(1 + u), so it is kept as
//! Taylor series on a grid of patches in L, each filled when it is first needed.

use std::array;
use std::f64::consts::TAU;
use std::sync::{Arc, Mutex, OnceLock};

use num_complex::Complex64;

use super::complex::{ln, shortfall};

/// The patches cover −1 ≤ Re L ≤ 37, beyond 10¹⁵ steps, and 0 ≤ Im L ≤ 1.6, beyond π/2.
const CORNER: f64 = -1.0;
const PATCH_WIDTH: f64 = 0.5;
const PATCH_HEIGHT: f64 = 0.4;
const COLUMNS: usize = 76;
const ROWS: usize = 4;

/// A series interpolates this many points on a circle that encloses its patch.
const TERMS: usize = 16;
const RADIUS: f64 = 1.0 / 3.0;

/// The trapezoid rule in ln s. The step leaves an error near 10⁻¹⁵, and the range serves shifts
/// down to 10⁻¹⁵.
const LOG_STEP: f64 = 0.25;
const LOG_STEPS: std::ops::Range<i32> = -320..160;

/// Summing in runs of this length keeps the rounding of 480 terms to that of 50.
const RUN: usize = 20;

/// Add-c needs two tables. This holds every estimator's, while c takes one value after another.
const KEPT_TABLES: usize = 16;

/// A geometric distribution with a complex mean u, in the form that every table reads.
#[derive(Clone, Copy, Debug)]
pub struct Geometric {
    log: Complex64,
    zero_probability: Complex64,
}

impl Geometric {
    pub fn with_mean(mean: Complex64) -> Self {
        Self {
            log: ln(1.0 + mean),
            zero_probability: (1.0 + mean).inv(),
        }
    }

    /// ln(1 + u)
    pub fn log(&self) -> Complex64 {
        self.log
    }

    /// 1/(1 + u)
    pub fn zero_probability(&self) -> Complex64 {
        self.zero_probability
    }
}

/// ψ_c for one shift c.
#[derive(Debug)]
pub struct LogMean {
    shift: f64,
    nodes: Vec<Node>,
    patches: Vec<OnceLock<[Complex64; TERMS]>>,
}

/// The parts of the integrand that do not depend on u.
#[derive(Debug)]
struct Node {
    s: f64,
    y: f64,
    constant: f64,
    slope: f64,
}

impl LogMean {
    /// The table for this shift, shared with recent callers.
    pub fn shifted_by(shift: f64) -> Arc<Self> {
        static RECENT: Mutex<Vec<Arc<LogMean>>> = Mutex::new(Vec::new());
        let mut recent = RECENT.lock().expect("nothing panics under this lock");
        let table = match recent.iter().position(|table| table.shift == shift) {
            Some(place) => recent.remove(place),
            None => Arc::new(Self::new(shift)),
        };
        recent.insert(0, Arc::clone(&table));
        recent.truncate(KEPT_TABLES);
        table
    }

    fn new(shift: f64) -> Self {
        let node = |step: i32| {
            let s = (f64::from(step) * LOG_STEP).exp();
            let (y, kept, lost) = (-(-s).exp_m1(), (-s * shift).exp(), -(-s * shift).exp_m1());
            // Near 0, y − s·e^−sc = s·(1 − e^−sc) − φ(−y) keeps its digits.
            let slope = if s < 1.0 {
                s * lost - shortfall((-y).into(), (-s).exp().into()).re
            } else {
                y - s * kept
            };
            Node {
                s,
                y,
                constant: lost - s * kept,
                slope,
            }
        };
        Self {
            shift,
            nodes: LOG_STEPS.map(node).collect(),
            patches: vec![OnceLock::new(); COLUMNS * ROWS],
        }
    }

    /// ψ_c(u)
    pub fn excess(&self, count: &Geometric) -> Complex64 {
        let log = Complex64::new(count.log.re, count.log.im.abs());
        let column = (((log.re - CORNER) / PATCH_WIDTH) as usize).min(COLUMNS - 1);
        let row = ((log.im / PATCH_HEIGHT) as usize).min(ROWS - 1);
        let centre = Complex64::new(
            CORNER + (column as f64 + 0.5) * PATCH_WIDTH,
            (row as f64 + 0.5) * PATCH_HEIGHT,
        );
        let series = self.patches[column * ROWS + row].get_or_init(|| self.series_about(centre));

        // Horner's rule in x², so that half of the multiplications wait for no other.
        let x = (log - centre) * RADIUS.recip();
        let square = x * x;
        let mut scaled = Complex64::ZERO;
        for pair in 1..TERMS / 2 + 1 {
            let power = TERMS - 2 * pair;
            let terms = series[power] + series[power + 1] * x;
            scaled = terms + scaled * square;
        }
        if count.log.im < 0.0 {
            scaled = scaled.conj();
        }
        scaled * count.zero_probability
    }

    /// Coefficients in powers of (L − centre)/radius, by a discrete Fourier transform.
    fn series_about(&self, centre: Complex64) -> [Complex64; TERMS] {
        let roots: [_; TERMS] = array::from_fn(|m| Complex64::cis(TAU * m as f64 / TERMS as f64));
        let values = roots.map(|root| self.integral((centre + RADIUS * root).exp()));
        array::from_fn(|power| {
            let terms = (0..TERMS).map(|m| values[m] * roots[m * power % TERMS].conj());
            terms.sum::<Complex64>() / TERMS as f64
        })
    }

    /// (1 + u)·ψ_c(u), given 1 + u.
    fn integral(&self, scale: Complex64) -> Complex64 {
        let u = scale - 1.0;
        let integrand = |node: &Node| {
            (node.constant + u * node.slope) / ((1.0 + scale * node.s) * (1.0 + u * node.y))
        };
        let runs = self
            .nodes
            .chunks(RUN)
            .map(|run| run.iter().map(integrand).sum::<Complex64>());
        scale * LOG_STEP * runs.sum::<Complex64>()
    }
}
