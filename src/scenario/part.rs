//! The panels and controls that a slide or an embedded page can show.

use super::{Named, Tab};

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
        Minimax: "gap", "The minimax risk";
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
        AssumedGap: "gamma0", "Slider γ₀";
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
