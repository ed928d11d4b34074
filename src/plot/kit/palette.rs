//! Every colour of the product. The style sheet reads them as CSS variables.

use markov_risk::estimator::{EstimatorKind, Hue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

/// A colour by its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Paper,
    Wash,
    Grid,
    Rule,
    Muted,
    Text,
    Accent,
    Alert,
    TwoStates,
    MoreStates,
    Independent,
    /// A prior's discs, on a heat map.
    Prior,
    Estimator(EstimatorKind),
    State(usize),
    /// From low to high on viridis, whose even rise in lightness suits colour-blind readers.
    Heat(u8),
}

/// Light and dark, from Paul Tol's schemes for colour-blind readers.
const STATES: [(u32, u32); 9] = [
    (0xd9a72e, 0xe3bd55),
    (0x5a5fb0, 0x9a9fe8),
    (0x44aa99, 0x5cc4b2),
    (0xcc6677, 0xe58b9a),
    (0x66b3dd, 0x88ccee),
    (0x999933, 0xb9b95a),
    (0xaa4499, 0xd27cc4),
    (0x117733, 0x4fae6d),
    (0x8c6a55, 0xbf9f8a),
];

const NAMED: [(&str, Ink); 8] = [
    ("paper", Ink::Paper),
    ("wash", Ink::Wash),
    ("grid", Ink::Grid),
    ("rule", Ink::Rule),
    ("muted", Ink::Muted),
    ("text", Ink::Text),
    ("accent", Ink::Accent),
    ("alert", Ink::Alert),
];

/// Light and dark.
fn shades(hue: Hue) -> (u32, u32) {
    match hue {
        Hue::Blue => (0x006bab, 0x62b5f0),
        Hue::Green => (0x007a5a, 0x45cfa3),
        Hue::Violet => (0x6a4bb5, 0xb9a2f7),
        Hue::Orange => (0xbd4b00, 0xf59a56),
        Hue::Pink => (0xb03a7a, 0xf08fc0),
        Hue::Olive => (0x7d6600, 0xd8c556),
        Hue::Teal => (0x00555f, 0x7fe3ec),
        Hue::Brown => (0x74452b, 0xd2a586),
    }
}

impl Ink {
    /// Inks that label things keep a contrast of 4.5 against the paper.
    fn light_and_dark(self) -> (u32, u32) {
        match self {
            Self::Paper => (0xffffff, 0x15181d),
            Self::Wash => (0xf5f5f2, 0x1f242b),
            Self::Grid => (0xe9e9e5, 0x2a3038),
            Self::Rule => (0x8f939a, 0x6c7480),
            Self::Muted => (0x5d636d, 0xa3abb7),
            Self::Text => (0x1c2027, 0xe8eaee),
            Self::Accent => (0x27466e, 0xa9c6ee),
            Self::Alert => (0xb3261e, 0xff9a91),
            Self::TwoStates => shades(Hue::Blue),
            Self::MoreStates => shades(Hue::Orange),
            Self::Independent => shades(Hue::Green),
            Self::Prior => (0xc4145a, 0xc4145a),
            Self::Estimator(kind) => shades(kind.description().hue),
            Self::State(state) => STATES[state % STATES.len()],
            Self::Heat(level) => {
                let colour = colorous::VIRIDIS.eval_rational(level.into(), 256);
                let code = u32::from_be_bytes([0, colour.r, colour.g, colour.b]);
                (code, code)
            }
        }
    }

    pub fn rgb(self, theme: Theme) -> (u8, u8, u8) {
        let (light, dark) = self.light_and_dark();
        let [_, red, green, blue] = match theme {
            Theme::Light => light,
            Theme::Dark => dark,
        }
        .to_be_bytes();
        (red, green, blue)
    }

    /// The colour for a style sheet, in whichever theme is on.
    pub fn css(self) -> String {
        let (light, dark) = self.light_and_dark();
        // `--darkness` is 0% or 100%. Safari has `light-dark` only from 17.5 on.
        format!("color-mix(in srgb, #{dark:06x} var(--darkness), #{light:06x})")
    }

    pub fn css_variables() -> String {
        let variable = |(name, ink): &(&str, Self)| format!("--{name}: {};", ink.css());
        Vec::from_iter(NAMED.iter().map(variable)).join(" ")
    }
}
