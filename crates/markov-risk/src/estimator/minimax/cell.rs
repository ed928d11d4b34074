//! What the probability of a two-state path depends on.
//!
//! A chain leaves the path's last state with probability u, and the other state with v. A path that
//! leaves the last state j times, and stays put s times in it and s′ times in the other, has the
//! probability
//!
//! ```text
//! P(start)·(uv)ʲ·(1 − u)ˢ·(1 − v)ˢ′,   times v if it starts in the other state.
//! ```

/// Stands for ln 0: its exponential is 0, and no steps times it is no NaN.
const LOG_OF_ZERO: f64 = -1e3;
/// From here on, Stirling's series keeps more digits of a ratio than two values of ln Γ do.
const STIRLING_FROM: f64 = 1e3;

/// The paths with the same counts. A count is fractional at a node of a quadrature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub starts_elsewhere: bool,
    /// j, the steps out of the last state.
    pub exits: f64,
    /// s, the steps from the last state to itself.
    pub stays: f64,
    /// s′, the steps from the other state to itself.
    pub other_stays: f64,
}

impl Cell {
    pub fn flips(&self) -> f64 {
        2.0 * self.exits + f64::from(self.starts_elsewhere)
    }

    /// The logarithm of the number of paths in the cell.
    pub fn log_paths(&self) -> f64 {
        let other_runs = self.exits + f64::from(self.starts_elsewhere);
        log_shares(self.stays, self.exits + 1.0) + log_shares(self.other_stays, other_runs)
    }

    /// Add-½'s probabilities of leaving and of staying.
    pub fn add_half(&self) -> [f64; 2] {
        [self.exits, self.stays].map(|count| (count + 0.5) / (self.exits + self.stays + 1.0))
    }
}

/// The logarithm of the number of ways to share `stays` steps among `runs` runs.
fn log_shares(stays: f64, runs: f64) -> f64 {
    if stays == 0.0 {
        return 0.0;
    }
    let (x, more) = (stays + 1.0, runs - 1.0);
    let log_rising_factorial = if x < STIRLING_FROM {
        libm::lgamma(x + more) - libm::lgamma(x)
    } else {
        (x - 0.5) * (more / x).ln_1p() + more * ((x + more).ln() - 1.0)
            - more / (12.0 * x * (x + more))
    };
    log_rising_factorial - libm::lgamma(runs)
}

/// The logarithms of a distribution on leaving and staying, each with all its digits.
pub fn logs([leave, stay]: [f64; 2]) -> [f64; 2] {
    let log = |p: f64, rest: f64| if p < rest { p.ln() } else { (-rest).ln_1p() };
    [log(leave, stay), log(stay, leave)].map(|log| log.max(LOG_OF_ZERO))
}

/// A chain, as seen from the state in which a path ends.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    /// The probabilities of leaving the last state, and of staying in it.
    pub row: [f64; 2],
    /// The mean number of exits in one step of the stationary chain.
    pub exit_rate: f64,
    log_openings: [f64; 2],
    log_round_trip: f64,
    log_stay: f64,
    log_other_stay: f64,
}

impl Ending {
    /// `row` and `other_row` hold the probabilities of leaving and of staying. `start` holds those
    /// of starting in the last state and in the other.
    pub fn new(row: [f64; 2], other_row: [f64; 2], start: [f64; 2]) -> Self {
        let ([log_leave, log_stay], [log_enter, log_other_stay]) = (logs(row), logs(other_row));
        let [log_here, log_elsewhere] = logs(start);
        Self {
            row,
            exit_rate: exit_rate([row[0], other_row[0]]),
            log_openings: [log_here, log_elsewhere + log_enter],
            log_round_trip: log_leave + log_enter,
            log_stay,
            log_other_stay,
        }
    }

    /// The stationary chain with these flip probabilities, which are not both 0.
    pub fn stationary([u, v]: [f64; 2]) -> Self {
        Self::new([u, 1.0 - u], [v, 1.0 - v], [v / (u + v), u / (u + v)])
    }

    /// A stationary chain as seen from each of its states.
    pub fn both([a, b]: [f64; 2]) -> [Self; 2] {
        [[a, b], [b, a]].map(Self::stationary)
    }

    /// The logarithm of the probability of one path of the cell.
    pub fn log_probability(&self, cell: &Cell) -> f64 {
        self.log_openings[usize::from(cell.starts_elsewhere)]
            + cell.exits * self.log_round_trip
            + cell.stays * self.log_stay
            + cell.other_stays * self.log_other_stay
    }
}

/// How often the stationary chain leaves either one of its states, for each step.
pub fn exit_rate([a, b]: [f64; 2]) -> f64 {
    a * b / (a + b).max(f64::MIN_POSITIVE)
}
