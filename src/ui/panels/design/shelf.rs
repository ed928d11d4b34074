//! Saved chains in the browser's storage. Each has a key of its own and nothing is cached, so two
//! tabs cannot undo each other's saves.

use itertools::Itertools;
use web_sys::Storage;

use crate::ui::browser::window;

const PREFIX: &str = "markov-risk-lab/chain/";
const FORBIDDEN: &str =
    "This browser does not let the page use its storage. Save the chain to a file instead.";

pub struct Shelf(Storage);

impl Shelf {
    pub fn open() -> Result<Self, String> {
        let storage = window().local_storage().ok().flatten();
        storage.map(Self).ok_or_else(|| FORBIDDEN.into())
    }

    /// Each name with its text, in alphabetical order.
    pub fn entries(&self) -> Result<Vec<(String, String)>, String> {
        let count = self.0.length().map_err(|_| FORBIDDEN)?;
        let entries = (0..count).filter_map(|index| {
            let name = self.0.key(index).ok()??.strip_prefix(PREFIX)?.to_owned();
            self.text(&name).map(|text| Some((name, text?))).transpose()
        });
        let entries: Vec<_> = entries.collect::<Result<_, _>>()?;
        Ok(entries
            .into_iter()
            .sorted_by_key(|(name, _)| name.to_lowercase())
            .collect())
    }

    pub fn text(&self, name: &str) -> Result<Option<String>, String> {
        self.0
            .get_item(&format!("{PREFIX}{name}"))
            .map_err(|_| FORBIDDEN.into())
    }

    /// A refused write leaves what was there.
    pub fn put(&self, name: &str, text: &str) -> Result<(), String> {
        self.0.set_item(&format!("{PREFIX}{name}"), text).map_err(|_| {
            format!(
                "“{name}” was not saved: the browser’s storage is full or turned off. Delete a saved \
                 chain, or save this one to a file."
            )
        })
    }

    /// Removes an entry, and hands back its text.
    pub fn take(&self, name: &str) -> Result<Option<String>, String> {
        let text = self.text(name)?;
        self.0
            .remove_item(&format!("{PREFIX}{name}"))
            .map_err(|_| FORBIDDEN)?;
        Ok(text)
    }

    /// `name (2)`, or the next such name that is not taken.
    pub fn free_name(&self, name: &str) -> String {
        let mut names = (2..).map(|copy| format!("{name} ({copy})"));
        let free = names.find(|name| !matches!(self.text(name), Ok(Some(_))));
        free.expect("the storage is finite")
    }
}
