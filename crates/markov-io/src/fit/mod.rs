//! What observed sequences say: their counts, the chain that fits them, and how well each
//! estimator predicts them. The true chain is unknown here, so no figure is a risk.

mod counts;
mod race;

pub use counts::{Counting, Counts};
use markov_risk::chain::MAX_CONTEXTS;
pub use race::{Lane, Race, Standings};

/// Weather in Seattle, day by day from 2012 to 2015.
pub const SAMPLE: &str = include_str!("../../../../static/seattle-weather.csv");
pub const SAMPLE_CREDIT: &str =
    "Seattle’s daily weather, 2012 to 2015. From NOAA (public domain), through vega-datasets.";

pub const MAX_ORDER: usize = 3;

/// The highest order, up to 3, at which these states give no more contexts than the limit.
pub fn highest_order(states: usize) -> usize {
    (MAX_CONTEXTS.ilog(states.max(2)) as usize).min(MAX_ORDER)
}
