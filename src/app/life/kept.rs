//! Life's stored formats: a kept field or pattern, and a share link. Both wrap an ordinary pattern file.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::camera::Camera;
use crate::app::stored::sealed::{self, Sealed, Unreadable};
use crate::app::ui::surface::Thumbnail;

/// The database key of the field in use.
pub const FIELD_KEY: &str = "field";
/// Each saved pattern's key is this and then its id.
pub const PATTERN_KEY_START: &str = "pattern.";

/// A record of the database.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    /// As the user named it.
    pub name: String,
    /// Its picture in the library.
    pub thumbnail: Thumbnail,
    /// The view.
    pub camera: Camera,
    /// Whether it was running.
    pub is_playing: bool,
    /// Whether its torus follows the canvas.
    pub is_fitted: bool,
    /// Macrocell, gzipped if it is large.
    pub pattern: ByteBuf,
}

impl Sealed for Kept {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl Kept {
    /// Whether a database key holds one of these.
    pub fn is_key(key: &str) -> bool {
        key == FIELD_KEY || key.starts_with(PATTERN_KEY_START)
    }

    /// The stored form.
    pub fn encode(&self) -> Vec<u8> {
        sealed::seal(self)
    }

    /// Reads the stored form.
    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        sealed::unseal(bytes).map(|kept: Self| Self { camera: kept.camera.checked(), ..kept })
    }
}

/// What the `share` option of a link holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shared {
    /// The view.
    pub camera: Camera,
    /// Gzipped RLE or macrocell, which holds the rule and the generation too.
    pub pattern: ByteBuf,
}

impl Sealed for Shared {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl Shared {
    /// The option's value.
    pub fn encode(&self) -> String {
        sealed::to_text(&sealed::seal(self))
    }

    /// Reads the option's value.
    pub fn decode(text: &str) -> Result<Self, Unreadable> {
        sealed::unseal(&sealed::from_text(text)?).map(|shared: Self| Self { camera: shared.camera.checked(), ..shared })
    }
}
