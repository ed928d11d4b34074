//! The panels and controls that a slide or an embedded page can show.

use super::{Named, Scenario, Tab, View};

/// A row is a variant of [`Part`], its name in a link and its title.
macro_rules! parts {
    (
        panels { $($panel:ident: $panel_key:literal, $panel_title:literal;)* }
        controls { $($control:ident: $control_key:literal, $control_title:literal;)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Part {
            $($panel,)*
            $($control,)*
            /// The slider of one of the table's letters, which is also its name in a link.
            Letter(char),
        }

        impl Named for Part {
            const ALL: &'static [(Self, &'static str, &'static str)] = &[
                $((Self::$panel, $panel_key, $panel_title),)*
                $((Self::$control, $control_key, $control_title),)*
            ];
        }

        impl Part {
            pub fn is_control(self) -> bool {
                !matches!(self, $(Self::$panel)|*)
            }
        }
    };
}

parts! {
    panels {
        Risk: "risk", "Risk against n";
        RiskTable: "risk-table", "Risk at this n";
        Spectrum: "spectrum", "Spectral gap";
        Diagram: "diagram", "State diagram";
        NextStep: "next-step", "The next step";
        Trajectory: "trajectory", "The trajectory";
        Sweep: "sweep", "Sweep";
        Why: "why", "Why the risk is what it is";
        Compression: "compression", "Compression";
        Worst: "worst", "The worst chain";
        Gap: "gap", "The gap’s figure";
        Game: "game", "The guessing game";
        Slides: "slides", "The lecture";
    }
    controls {
        Gallery: "gallery", "Gallery";
        Matrix: "matrix", "Matrix";
        Estimators: "estimators", "Estimators";
        Playback: "playback", "Play and Step";
        Sliders: "sliders", "All the chain’s sliders";
        Length: "n", "Slider n";
        States: "k", "Slider k";
        PromisedGap: "gamma0", "Slider γ₀";
    }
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
