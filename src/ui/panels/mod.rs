//! Panels and controls. Any view, slide or embedded page can show one.

pub mod chain_picker;
pub mod design;
pub mod estimators;
pub mod experiment;
mod game;
pub mod minimax;
mod mixing;
pub mod parts;
pub mod path_panels;
pub mod playback;
pub mod problems;
mod range_menu;
mod risk_chart;
pub mod risk_table;
pub mod sliders;
pub mod spectrum;
pub mod studies;
mod transformer;
