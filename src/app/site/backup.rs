//! All of a user's data as one file.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::app::life::kept::Kept;
use crate::app::stored::sealed::{self, Sealed, Unreadable};
use crate::app::stored::settings::{self, Settings};
use crate::app::twenty48::record::{self, Record};

const MAGIC: &[u8] = b"gridplay data\n";
/// The largest file that is read.
pub const MAX_BYTES: usize = 256 << 20;

/// Records as they are stored, each in its own versioned format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    /// From key-value storage: settings and games.
    pub storage: Vec<(String, String)>,
    /// From the database: Life's field and patterns.
    pub database: Vec<(String, ByteBuf)>,
}

impl Sealed for Backup {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl Backup {
    /// Whether a file says that it is a backup.
    pub fn is_one(file: &[u8]) -> bool {
        file.starts_with(MAGIC)
    }

    /// The file's contents.
    pub fn encode(&self) -> Vec<u8> {
        [MAGIC, &sealed::seal(self)].concat()
    }

    /// Reads a file, and checks every record in it before any is used.
    pub fn decode(file: &[u8]) -> Result<Self, Unreadable> {
        let backup: Self = sealed::unseal(file.strip_prefix(MAGIC).ok_or(Unreadable::Damaged)?)?;
        for (key, value) in &backup.storage {
            if key == settings::KEY {
                Settings::decode(value)?;
            } else if key.starts_with(record::KEY_START) {
                Record::decode(value)?.game()?;
            }
        }
        for (_, value) in backup.database.iter().filter(|(key, _)| Kept::is_key(key)) {
            Kept::decode(value)?;
        }
        Ok(backup)
    }
}
