//! The rule files that the user has kept.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::protocol::LifeResponse;
use crate::app::stored::versioned;
use crate::app::stored::versioned::Versioned;
use crate::life::{Rule, RuleFiles};

/// A record of the database: a rule file's text.
#[derive(Serialize, Deserialize)]
struct StoredRule(String);

impl Versioned for StoredRule {
    const VERSION: u8 = 1;
    type Previous = Self;
}

#[derive(Default)]
pub struct RuleStore {
    /// As the page has them. One that cannot be read is passed over, and stays where it is.
    records: Vec<ByteBuf>,

    unsealed: OnceCell<RuleFiles>,
}

impl RuleStore {
    pub fn new(records: Vec<ByteBuf>) -> Self {
        Self { records, unsealed: OnceCell::new() }
    }

    pub fn files(&self) -> RuleFiles {
        self.unsealed.get_or_init(|| self.unseal()).clone()
    }

    fn unseal(&self) -> RuleFiles {
        let mut files = RuleFiles::default();
        for record in &self.records {
            if let Ok(StoredRule(text)) = versioned::decode(record) {
                let _ = files.add_text(&text);
            }
        }
        files
    }

    /// Takes the file that came with a pattern, unless its name means something already.
    pub fn take_if_new(&mut self, rule: &Rule) -> Option<LifeResponse> {
        let (text, name) = (rule.file()?, rule.with_topology(Default::default()).to_string());
        let is_kept = self.files().names().any(|known| known.eq_ignore_ascii_case(&name));
        (!is_kept && Rule::read(&name, &RuleFiles::default()).is_err()).then(|| self.take(&name, text, false))
    }

    /// Returns what the page should keep.
    pub fn take(&mut self, name: &str, text: &str, is_given: bool) -> LifeResponse {
        let record = ByteBuf::from(versioned::encode(&StoredRule(text.to_owned())));
        self.records.push(record.clone());
        self.unsealed.take();
        LifeResponse::RuleFile { name: name.to_owned(), record, is_given }
    }
}
