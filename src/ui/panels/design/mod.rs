//! Designing a chain: the grid, the diagram and the heat map all edit the one table.

mod cell;
mod cursor;
mod diagram_editor;
mod grid;
mod hooks;
mod inspector;
mod map_editor;
mod panel;
mod saved;
mod shelf;
mod surface;
mod text_box;
mod toolbar;
mod workspace;

pub use panel::{DiagramPanel, MatrixEditor};
