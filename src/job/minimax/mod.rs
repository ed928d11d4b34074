//! Bounds on the minimax risk: what each figure asks for, the job that computes it, and its answer.

mod bounds;
mod comparison;
mod evidence;
mod hidden_coin;
mod prior;
mod query;

pub use bounds::{BandsJob, MarkerJob};
pub use comparison::{Along, Comparison, Role};
pub use evidence::{Evidence, Sample, Trace};
pub use hidden_coin::rate_formulas;
pub use prior::{PriorJob, PriorMap, PriorRequest, flip_probability, logit};
pub use query::{Bound, Bracket, Method, Query, Side};
