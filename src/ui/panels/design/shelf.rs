//! Saved chains in the browser's storage. Each has a key of its own and nothing is cached, so two
//! tabs cannot undo each other's saves.

use std::cell::RefCell;

use itertools::Itertools;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Storage, StorageManager};

use crate::ui::browser::window;

const PREFIX: &str = "markov-risk-lab/chain/";
const FORBIDDEN: &str =
    "This browser does not let the page use its storage. Save the chain to a file instead.";

thread_local! {
    /// The chains that were deleted since the page was loaded, oldest first.
    static DELETED: RefCell<Vec<SavedText>> = RefCell::default();
}

#[derive(Clone, PartialEq)]
pub struct SavedText {
    pub name: String,
    pub text: String,
}

pub fn deleted() -> Vec<SavedText> {
    DELETED.with_borrow(Vec::clone)
}

/// Takes a chain off the list of those that can be put back.
pub fn forget_deleted(entry: &SavedText) {
    DELETED.with_borrow_mut(|deleted| deleted.retain(|other| other != entry));
}

/// Whether the browser has agreed not to clear the page's storage of its own accord.
pub async fn is_persistent() -> bool {
    storage_says(StorageManager::persisted).await
}

/// Asks the browser for that. Firefox passes the question on to the user.
pub async fn ask_to_persist() -> bool {
    storage_says(StorageManager::persist).await
}

async fn storage_says(question: fn(&StorageManager) -> Result<Promise, JsValue>) -> bool {
    // The call fails on a page that is not served securely, which has no storage manager.
    match question(&window().navigator().storage()) {
        Ok(answer) => JsFuture::from(answer)
            .await
            .is_ok_and(|answer| answer.is_truthy()),
        Err(_) => false,
    }
}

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

    /// Moves an entry to the list of [`deleted`] ones.
    pub fn delete(&self, name: String) -> Result<(), String> {
        let text = self.text(&name)?;
        let text = text.ok_or(format!("“{name}” was deleted in another tab."))?;
        self.0
            .remove_item(&format!("{PREFIX}{name}"))
            .map_err(|_| FORBIDDEN)?;
        let entry = SavedText { name, text };
        forget_deleted(&entry);
        DELETED.with_borrow_mut(|deleted| deleted.push(entry));
        Ok(())
    }

    /// `name (2)`, or the next such name that is not taken.
    pub fn free_name(&self, name: &str) -> String {
        let mut names = (2..).map(|copy| format!("{name} ({copy})"));
        let free = names.find(|name| !matches!(self.text(name), Ok(Some(_))));
        free.expect("the storage is finite")
    }
}
