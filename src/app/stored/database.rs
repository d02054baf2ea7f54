//! What passes between the state and the database, which holds bytes by key and answers later.

use crate::app::shell::RequestId;

/// A record to write, or with `None` to delete.
pub type RecordChange = (String, Option<Vec<u8>>);

/// For the database to do, in order.
#[derive(Clone, Debug, PartialEq)]
pub enum DatabaseRequest {
    /// Read every record whose key starts with this. One that fails is answered again once it succeeds.
    Read(String),
    /// Make all of these changes or none. Those that are refused hold until the page closes, and are tried again.
    Write(RequestId, Vec<RecordChange>),
    /// Ask the browser never to clear storage unasked.
    Persist,
}

/// From the database.
#[derive(Clone, Debug, PartialEq)]
pub enum DatabaseResponse {
    Read(RecordSet),
    /// Whether the changes will outlast the page.
    Written(RequestId, bool),
    /// All that had failed has now been done.
    Recovered,
    /// Something else, such as another tab, has changed records whose keys start with this.
    Changed(String),
}

/// The answer to [`DatabaseRequest::Read`].
#[derive(Clone, Debug, PartialEq)]
pub struct RecordSet {
    /// What the keys start with.
    pub start: String,
    pub records: Vec<(String, Vec<u8>)>,
    /// Whether the read succeeded. If it failed, the records are only the changes that this page could not store.
    pub is_whole: bool,
}

impl RecordSet {
    pub fn get(&self, key: &str) -> Option<&[u8]> {
        self.records.iter().find(|(known, _)| known == key).map(|(_, bytes)| &bytes[..])
    }

    /// Whether it holds the record of this key, if there is one.
    pub fn covers(&self, key: &str) -> bool {
        self.is_whole && key.starts_with(&self.start)
    }
}

/// The longest text that every key starts with.
pub fn common_start<'a>(keys: impl Iterator<Item = &'a str>) -> &'a str {
    let common = |first: &'a str, other: &str| {
        let same = first.chars().zip(other.chars()).take_while(|(one, two)| one == two);
        &first[..same.map(|(one, _)| one.len_utf8()).sum()]
    };
    keys.reduce(|first, other| common(first, other)).unwrap_or("")
}
