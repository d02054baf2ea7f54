//! What tells this browser tab from the others, over a reload.

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::kept::KeptView;
use crate::app::stored::sealed::{self, Sealed};

/// What a page leaves for the next one in its tab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TabNote {
    pub tab: u32,
    /// Written as the page closes. Without it the page may still be open, and this tab a duplicate of that one.
    pub farewell: Option<Farewell>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Farewell {
    /// Of the field that was last kept.
    pub key: String,
    /// The database may be too slow to take a change of view that comes just before a reload.
    pub view: Option<KeptView>,
}

impl Sealed for TabNote {
    const VERSION: u8 = 1;
    type Previous = Self;
}

#[derive(Default)]
pub struct Tab {
    id: u32,
    /// From the page before this one.
    inherited: Option<TabNote>,
}

impl Tab {
    pub fn open(context: &mut Context) -> Self {
        let stored = context.storage().tab_value();
        let inherited: Option<TabNote> = stored.and_then(|text| sealed::unseal(&sealed::from_text(&text).ok()?).ok());
        let free = inherited.as_ref().filter(|note| note.farewell.is_some());
        let tab = Self { id: free.map_or_else(|| context.entropy().number() as u32, |note| note.tab), inherited };
        tab.leave_note(None, context);
        tab
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    /// The tab whose field this one should start with.
    pub fn predecessor(&self) -> Option<u32> {
        self.inherited.as_ref().map(|note| note.tab)
    }

    pub fn last_farewell(&self) -> Option<&Farewell> {
        self.inherited.as_ref()?.farewell.as_ref()
    }

    pub fn leave_note(&self, farewell: Option<Farewell>, context: &mut Context) {
        context.storage().set_tab_value(&sealed::to_text(&sealed::seal(&TabNote { tab: self.id, farewell })));
    }
}
