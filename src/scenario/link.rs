//! A scenario as the part of an address after `#`, and back. `docs/links.md` lists the keys.

use itertools::Itertools;
use markov_io::wording::quoted;

use super::keys::{self, key, text};
use super::{Named, Scenario};

pub const MAX_LINK_BYTES: usize = 1_000_000;

/// A scenario as an entry of the browser's history.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    /// What the address bar shows after `#`.
    pub link: String,
    /// The keys that the link leaves out: the deck and the slide of a lecture that is not on show,
    /// and a chain that is too large for a link.
    pub hidden: String,
}

impl Scenario {
    pub fn from_address(address: &Address) -> Self {
        let mut scenario = Self::from_link(&address.link);
        scenario.read_pairs(&address.hidden);
        scenario
    }

    pub fn to_address(&self) -> Address {
        let (link, place) = (self.to_link(), keys::hidden_place(self));
        match link.len() <= MAX_LINK_BYTES {
            true => Address {
                link,
                hidden: place,
            },
            false => Address {
                link: format!("{}={}", key::VIEW, self.view.key()),
                hidden: format!("{link}&{place}"),
            },
        }
    }

    /// Reads as much of a link as is right, and lists the rest in `faults`.
    pub fn from_link(link: &str) -> Self {
        let link = link.split_once('#').map_or(link, |(_, fragment)| fragment);
        let mut scenario = Self::default();
        if link.len() > MAX_LINK_BYTES {
            scenario.faults.push(
                "This link is longer than the limit of 1 MB. Open the chain from a file instead."
                    .into(),
            );
            return scenario;
        }
        scenario.read_pairs(link);
        scenario
    }

    fn read_pairs(&mut self, link: &str) {
        const MOST_FAULTS: usize = 8;
        let pairs = link.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            (text::decoded(name), value.to_owned())
        });
        let mut pairs = pairs.collect_vec();
        keys::sort_for_reading(&mut pairs);
        let has = |key: &str| pairs.iter().any(|(name, _)| name == key);
        if has(key::MATRIX) && has(key::CHAIN) {
            self.faults
                .push("The link has both “matrix” and “chain”; keep one of them.".into());
        }
        if keys::is_deck_cut(&pairs) {
            self.faults.push("This link was cut short, perhaps by a mail or chat program, and the end of its deck is missing. Ask for the deck’s file.".into());
        }
        let disagree = |[a, b]: &&[(String, String); 2]| a.0 == b.0 && a.1 != b.1;
        if let Some([(name, _), _]) = pairs.array_windows().find(disagree) {
            let name = quoted(name);
            self.faults
                .push(format!("The link gives {name} two different values."));
        }
        for (name, value) in &pairs {
            if let Err(cause) = keys::set(self, name, value) {
                self.faults.push(format!("In the link: {cause}"));
            }
            if self.faults.len() >= MOST_FAULTS {
                break;
            }
        }
    }

    pub fn to_link(&self) -> String {
        keys::pairs(self)
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .join("&")
    }
}
