//! What observed sequences say: their counts, the chain that fits them, and how well each
//! estimator predicts them. The true chain is unknown here, so no figure is a risk.
//!
//! ```
//! use markov_risk::fit::{Counting, NeverLeft};
//! use markov_risk::sequences::Sequences;
//!
//! let states = vec!["sun".into(), "rain".into()];
//! let data = Sequences { states, symbols: vec![0, 0, 0, 1, 1, 0] };
//! let counts = Counting::new(data.into(), 1).unwrap().finish();
//! let table = counts.fitted(NeverLeft::Uniform).table;
//! assert_eq!(table.cells, [["2/3", "1/3"], ["1/2", "1/2"]]);
//! ```

mod counts;
mod frequencies;
mod race;

pub use counts::{Counting, Counts};
pub use frequencies::{Fitted, NeverLeft};
pub use race::{Lane, Race, Standings};

use crate::chain::MAX_CONTEXTS;

/// The highest order that is fitted.
pub const MAX_ORDER: usize = 3;

/// The highest order, up to 3, at which these states give no more contexts than the limit.
pub fn highest_order(states: usize) -> usize {
    (MAX_CONTEXTS.ilog(states.max(2)) as usize).min(MAX_ORDER)
}
