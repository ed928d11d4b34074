//! The panels and controls that a slide or an embedded page can show.

use super::{Named, Scenario, Tab, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Risk,
    RiskTable,
    Spectrum,
    Diagram,
    NextStep,
    Trajectory,
    Sweep,
    Why,
    Compression,
    Worst,
    Gap,
    Game,
    Slides,
    Gallery,
    Matrix,
    Estimators,
    Playback,
    Sliders,
    Length,
    States,
    PromisedGap,
    /// The slider of one of the table's letters, which is also its name in a link.
    Letter(char),
}

impl Named for Part {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Risk, "risk", "Risk against n"),
        (Self::RiskTable, "risk-table", "Risk at this n"),
        (Self::Spectrum, "spectrum", "Spectral gap"),
        (Self::Diagram, "diagram", "State diagram"),
        (Self::NextStep, "next-step", "The next step"),
        (Self::Trajectory, "trajectory", "The trajectory"),
        (Self::Sweep, "sweep", "Sweep"),
        (Self::Why, "why", "Why the risk is what it is"),
        (Self::Compression, "compression", "Compression"),
        (Self::Worst, "worst", "The worst chain"),
        (Self::Gap, "gap", "The gap’s figure"),
        (Self::Game, "game", "The guessing game"),
        (Self::Slides, "slides", "The lecture"),
        (Self::Gallery, "gallery", "Gallery"),
        (Self::Matrix, "matrix", "Matrix"),
        (Self::Estimators, "estimators", "Estimators"),
        (Self::Playback, "playback", "Play and Step"),
        (Self::Sliders, "sliders", "All the chain’s sliders"),
        (Self::Length, "n", "Slider n"),
        (Self::States, "k", "Slider k"),
        (Self::PromisedGap, "gamma0", "Slider γ₀"),
    ];
}

impl Part {
    /// Its name in a link.
    pub fn name(self) -> String {
        match self {
            Self::Letter(letter) => letter.into(),
            named => named.key().into(),
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Letter(letter) => format!("Slider {letter}"),
            named => named.label().into(),
        }
    }

    pub fn is_control(self) -> bool {
        use Part::*;
        matches!(
            self,
            Gallery
                | Matrix
                | Estimators
                | Playback
                | Sliders
                | Length
                | States
                | PromisedGap
                | Letter(_)
        )
    }
}

impl From<Tab> for Part {
    fn from(tab: Tab) -> Self {
        match tab {
            Tab::Risk => Self::Risk,
            Tab::Sweep => Self::Sweep,
            Tab::Why => Self::Why,
            Tab::Compression => Self::Compression,
            Tab::Worst => Self::Worst,
        }
    }
}

impl Scenario {
    /// The parts to choose from in the view on show.
    pub fn offered_parts(&self) -> Vec<Part> {
        let applies = |part: &Part| match part {
            Part::Gap | Part::Slides => false,
            Part::Game => self.table.cells.len() == 2,
            Part::States => self.family_sizes().is_some(),
            _ => true,
        };
        let named = Part::ALL.iter().map(|entry| entry.0).filter(applies);
        match self.view {
            View::Explore => named
                .chain(self.table.letters().into_iter().map(Part::Letter))
                .collect(),
            View::Gap => vec![Part::Gap, Part::Length, Part::PromisedGap],
            View::Lecture | View::Data => Vec::new(),
        }
    }

    /// The parts that stand for the view on show, where none have been chosen.
    pub fn main_parts(&self) -> Vec<Part> {
        match self.view {
            View::Explore | View::Data => vec![self.study.tab.into(), Part::Sliders],
            View::Gap => vec![Part::Gap, Part::Length],
            View::Lecture => vec![Part::Slides],
        }
    }
}
