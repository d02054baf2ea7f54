//! All of a user's data as one file.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::app::life::storage::field_key::FIELD_KEY_START;
use crate::app::life::storage::format::{PATTERN_KEY_START, StoredField};
use crate::app::stored::{ReadError, Settings, Versioned, settings, versioned};
use crate::app::twenty48::storage::format::{KEY_START, StoredGame};

/// What its file starts with.
pub const MAGIC: &[u8] = b"gridplay data\n";
/// The largest file that is read.
pub const MAX_BYTES: usize = 256 << 20;

/// Records as they are stored, each in its own versioned format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    /// Settings and games, as text.
    pub storage: Vec<(String, String)>,
    /// Life's fields and patterns, and 2048's reviews.
    pub database: Vec<(String, ByteBuf)>,
}

impl Versioned for Backup {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl Backup {
    /// Gathers the contents of key-value storage and the database.
    pub fn of(mut storage: Vec<(String, String)>, records: Vec<(String, Vec<u8>)>) -> Self {
        let mut database = Vec::new();
        for (key, bytes) in records {
            match str::from_utf8(&bytes).ok().filter(|_| key.starts_with(KEY_START)) {
                Some(game) => storage.push((key, game.to_owned())),
                None => database.push((key, bytes.into())),
            }
        }
        Self { storage, database }
    }

    /// The file's contents.
    pub fn encode(self) -> Vec<u8> {
        let mut file = versioned::encode(&self);
        // The page's memory never shrinks, so no more than two copies are held at once.
        drop(self);
        file.splice(..0, MAGIC.iter().copied());
        file
    }

    /// Reads a file, and checks every record in it before any is used. A game's moves are checked when it is opened,
    /// since playing them all through takes seconds.
    pub fn decode(file: &[u8]) -> Result<Self, ReadError> {
        let backup: Self = versioned::decode(file.strip_prefix(MAGIC).ok_or(ReadError::Damaged)?)?;
        for (key, value) in &backup.storage {
            if key == settings::KEY {
                Settings::decode(value)?;
            } else if key.starts_with(KEY_START) {
                StoredGame::decode(value)?;
            }
        }
        let is_field = |key: &str| key.starts_with(FIELD_KEY_START) || key.starts_with(PATTERN_KEY_START);
        for (_, value) in backup.database.iter().filter(|(key, _)| is_field(key)) {
            StoredField::decode(value)?;
        }
        Ok(backup)
    }
}
