//! A soup search as it is stored.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::app::stored::Versioned;
use crate::app::stored::keys::fingerprint;
use crate::life::SoupSymmetry;

pub const SEARCH_KEY_START: &str = "search.";

/// All that decides which soups there are, and what becomes of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchPlan {
    /// The rule is in its canonical form.
    pub rule: String,
    pub symmetry: SoupSymmetry,
    pub seed: String,
}

impl SearchPlan {
    /// Each plan has a record of its own, so no search replaces another, in this tab or the next.
    pub fn key(&self) -> String {
        let (rule, seed) = (fingerprint(self.rule.as_bytes()), fingerprint(self.seed.as_bytes()));
        format!("{SEARCH_KEY_START}{rule:08x}{seed:08x}{}", self.symmetry.name())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredSearch {
    pub plan: SearchPlan,
    /// The number of soups to stop at.
    pub limit: Option<u64>,
    /// When the search last ran, in milliseconds since 1970.
    pub ran_at: u64,
    /// The census is of the soups numbered below this, with none left out.
    pub soups: u64,
    /// A `SoupResults` in postcard, which only the workers read. It is empty before the first soup.
    pub results: ByteBuf,
}

impl Versioned for StoredSearch {
    const VERSION: u8 = 1;
    type Previous = Self;
}
