//! What tells this browser tab from the others, over a reload.

use serde::{Deserialize, Serialize};

use super::format::StoredView;
use crate::app::life::Context;
use crate::app::stored::{Versioned, versioned};

/// What a page leaves for the next one in its tab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TabNote {
    pub tab: u32,
    /// The page writes this as it closes. Without it the page may still be open, and this tab a duplicate of that one.
    pub closing: Option<ClosingNote>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClosingNote {
    /// The key of the field that was last stored.
    pub key: String,
    /// The database may be too slow to take a change of view that comes just before a reload.
    pub view: Option<StoredView>,
    /// The fingerprint of the user's own field, if the one that was last stored began as an exhibit in front of it.
    pub home: Option<u32>,
}

impl Versioned for TabNote {
    const VERSION: u8 = 2;
    type Previous = TabNoteV1;
}

#[derive(Serialize, Deserialize)]
pub struct TabNoteV1 {
    tab: u32,
    closing: Option<(String, Option<StoredView>)>,
}

impl Versioned for TabNoteV1 {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl From<TabNoteV1> for TabNote {
    fn from(TabNoteV1 { tab, closing }: TabNoteV1) -> Self {
        Self { tab, closing: closing.map(|(key, view)| ClosingNote { key, view, home: None }) }
    }
}

#[derive(Default)]
pub struct BrowserTab {
    pub id: u32,
    /// The note from the page before this one. This page starts with the field of the tab that it names.
    pub inherited: Option<TabNote>,
}

impl BrowserTab {
    pub fn open(context: &mut Context) -> Self {
        let stored = context.storage().tab_value();
        let inherited: Option<TabNote> =
            stored.and_then(|text| versioned::decode(&versioned::from_text(&text).ok()?).ok());
        let free = inherited.as_ref().filter(|note| note.closing.is_some());
        let tab = Self { id: free.map_or_else(|| context.entropy().number() as u32, |note| note.tab), inherited };
        tab.leave_note(None, context);
        tab
    }

    pub fn last_closing(&self) -> Option<&ClosingNote> {
        self.inherited.as_ref()?.closing.as_ref()
    }

    pub fn leave_note(&self, closing: Option<ClosingNote>, context: &mut Context) {
        context.storage().set_tab_value(&versioned::to_text(&versioned::encode(&TabNote { tab: self.id, closing })));
    }
}
