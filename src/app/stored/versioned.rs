//! The envelope that stored formats share: a version byte, the value in postcard, and the CRC-32 of both.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::app::ui::{Text, text};

/// A stored format, as one version has it.
///
/// Postcard names no fields, so any change to the type, or to one inside it, is a new version: keep the old
/// definition under another name, make it `Previous`, and write `From` for it. Raising `VERSION` without doing so
/// does not compile.
pub trait Versioned: Serialize + DeserializeOwned {
    /// Counted from 1.
    const VERSION: u8;
    /// The version before this one. Version 1 names itself.
    type Previous: Versioned + Into<Self>;
}

/// Why a stored record cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReadError {
    /// It is cut off, altered, or describes something impossible.
    Damaged,
    /// A later build wrote it.
    Newer,
    /// It has more moves than a game may.
    TooLong,
}

impl ReadError {
    /// A sentence about `what`.
    pub(crate) fn explain(self, what: Text) -> Text {
        what.then(&match self {
            Self::Damaged => text!("is damaged or cut off.", "は壊れているか、途中で切れています。"),
            Self::TooLong => text!("is past the limit of 4,000,000 moves.", "は上限の4,000,000手を超えています。"),
            Self::Newer => {
                text!("comes from a newer version of Gridplay.", "は新しいバージョンのGridplayで作られています。")
            }
        })
    }

    /// What to say once the record has been moved out of the way.
    pub(crate) fn set_aside_notice(self) -> Text {
        self.explain(text!("A saved record", "保存データの1つ")).then(&text!(
            "It has been set aside, and everything else is kept.",
            "別に保管しました。ほかのデータはそのままです。"
        ))
    }
}

/// A value's stored form.
pub fn encode<T: Versioned>(value: &T) -> Vec<u8> {
    // Writing to a vector cannot fail.
    let mut bytes = postcard::to_extend(value, vec![T::VERSION]).unwrap_or_default();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Reads what [`encode`] wrote, in this version or in any earlier one.
pub fn decode<T: Versioned>(bytes: &[u8]) -> Result<T, ReadError> {
    let Some((summed @ [version, value @ ..], &sum)) = bytes.split_last_chunk() else {
        return Err(ReadError::Damaged);
    };
    if crc32fast::hash(summed) != u32::from_le_bytes(sum) {
        return Err(ReadError::Damaged);
    }
    if *version > T::VERSION {
        return Err(ReadError::Newer);
    }
    upgrade(*version, value).ok_or(ReadError::Damaged)
}

fn upgrade<T: Versioned>(version: u8, value: &[u8]) -> Option<T> {
    const { assert!(T::VERSION == 1 || T::VERSION == T::Previous::VERSION + 1, "a version has no reader") };
    if version == T::VERSION {
        postcard::from_bytes(value).ok()
    } else if T::VERSION > 1 {
        upgrade::<T::Previous>(version, value).map(Into::into)
    } else {
        None
    }
}

/// Bytes as text that is safe in an address.
pub fn to_text(bytes: &[u8]) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

/// The inverse of [`to_text`].
pub fn from_text(text: &str) -> Result<Vec<u8>, ReadError> {
    BASE64_URL_SAFE_NO_PAD.decode(text.trim()).or(Err(ReadError::Damaged))
}
