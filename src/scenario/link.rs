//! A scenario as the part of an address after `#`, and back. `docs/links.md` lists the keys.

use itertools::Itertools;

use super::Scenario;
use super::keys::{self, key, text};

pub const MAX_LINK_BYTES: usize = 1_000_000;

impl Scenario {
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
            (text::decoded(name), value)
        });
        let mut pairs = pairs.collect_vec();
        pairs.sort_by_cached_key(|(name, _)| keys::rank(name));
        let values_of = |key: &str| pairs.iter().filter(|(name, _)| name == key).count();
        if values_of(key::MATRIX) > 0 && values_of(key::CHAIN) > 0 {
            self.faults
                .push("The link has both “matrix” and “chain”; keep one of them.".into());
        }
        if let Some((name, _)) = pairs.iter().unique().duplicates_by(|(name, _)| name).next() {
            self.faults.push(format!(
                "The link gives “{}” two different values.",
                text::excerpt(name)
            ));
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
            .map(|(name, value)| format!("{name}={value}"))
            .join("&")
    }
}
