//! The rule files that the user has kept.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::app::life::protocol::Reply;
use crate::app::stored::sealed::{self, Sealed};
use crate::life::{HAS_FAMILIES, Rule, RuleFiles};

/// A record of the database: a rule file's text.
#[derive(Serialize, Deserialize)]
struct KeptRule(String);

impl Sealed for KeptRule {
    const VERSION: u8 = 1;
    type Previous = Self;
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RuleShelf {
    /// As the page has them. One that cannot be read is passed over, and stays where it is.
    records: Vec<ByteBuf>,
    #[serde(skip)]
    unsealed: OnceCell<RuleFiles>,
}

impl RuleShelf {
    pub fn new(records: Vec<ByteBuf>) -> Self {
        Self { records, unsealed: OnceCell::new() }
    }

    pub fn files(&self) -> RuleFiles {
        if HAS_FAMILIES { self.unsealed.get_or_init(|| self.unseal()).clone() } else { RuleFiles::default() }
    }

    fn unseal(&self) -> RuleFiles {
        let mut files = RuleFiles::default();
        for record in &self.records {
            if let Ok(KeptRule(text)) = sealed::unseal(record) {
                let _ = files.add(text.as_bytes());
            }
        }
        files
    }

    /// Takes the file that came with a pattern, unless its name means something already.
    pub fn take_if_new(&mut self, rule: &Rule) -> Option<Reply> {
        let (text, name) = (rule.file()?, rule.with_topology(Default::default()).to_string());
        let is_kept = self.files().names().any(|known| known.eq_ignore_ascii_case(&name));
        (!is_kept && Rule::read(&name, &RuleFiles::default()).is_err()).then(|| self.take(&name, text, false))
    }

    /// Returns what the page should keep.
    pub fn take(&mut self, name: &str, text: &str, is_given: bool) -> Reply {
        let record = ByteBuf::from(sealed::seal(&KeptRule(text.to_owned())));
        self.records.push(record.clone());
        self.unsealed.take();
        Reply::RuleFile { name: name.to_owned(), record, is_given }
    }
}
