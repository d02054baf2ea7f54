//! The envelope that stored formats share: a version byte, the value in postcard, and the CRC-32 of both.

use base64ct::{Base64UrlUnpadded, Encoding};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::app::ui::text::{Text, text};
use crate::checksum::CRC_32;

/// A stored format, as one version has it.
///
/// Postcard names no fields, so any change to the type, or to one inside it, is a new version: keep the old
/// definition under another name, make it `Previous`, and write `From` for it. Raising `VERSION` without doing so
/// does not compile.
pub trait Sealed: Serialize + DeserializeOwned {
    /// Counted from 1.
    const VERSION: u8;
    /// The version before this one. Version 1 names itself.
    type Previous: Sealed + Into<Self>;
}

/// Why a stored record cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unreadable {
    /// It is cut off, altered, or describes something impossible.
    Damaged,
    /// A later build wrote it.
    Newer,
    /// It has more moves than a game may.
    TooLong,
}

impl Unreadable {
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
pub fn seal<T: Sealed>(value: &T) -> Vec<u8> {
    // Writing to a vector cannot fail.
    let mut bytes = postcard::to_extend(value, vec![T::VERSION]).unwrap_or_default();
    bytes.extend(CRC_32.checksum(&bytes).to_le_bytes());
    bytes
}

/// Reads what [`seal`] wrote, in this version or in any earlier one.
pub fn unseal<T: Sealed>(bytes: &[u8]) -> Result<T, Unreadable> {
    let Some((sealed @ [version, value @ ..], &sum)) = bytes.split_last_chunk() else {
        return Err(Unreadable::Damaged);
    };
    if CRC_32.checksum(sealed) != u32::from_le_bytes(sum) {
        return Err(Unreadable::Damaged);
    }
    if *version > T::VERSION {
        return Err(Unreadable::Newer);
    }
    upgrade(*version, value).ok_or(Unreadable::Damaged)
}

fn upgrade<T: Sealed>(version: u8, value: &[u8]) -> Option<T> {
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
    Base64UrlUnpadded::encode_string(bytes)
}

/// The inverse of [`to_text`].
pub fn from_text(text: &str) -> Result<Vec<u8>, Unreadable> {
    Base64UrlUnpadded::decode_vec(text.trim()).or(Err(Unreadable::Damaged))
}
