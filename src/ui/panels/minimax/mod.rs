//! The figures of the minimax risk, and the table of its bounds.

mod figure;
mod findings;
mod table;

pub use figure::{MinimaxPanel, figure_panel};
pub use findings::use_findings;
pub use table::BoundsTable;
