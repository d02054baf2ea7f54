//! Life's stored formats: a kept field or pattern, and a share link. Both wrap an ordinary pattern file.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::camera::Camera;
use crate::app::Thumbnail;
use crate::app::storage::{self, Unreadable};

/// The database key of the field in use.
pub const FIELD_KEY: &str = "field";
/// Each saved pattern's key is this and then its id.
pub const PATTERN_KEY_START: &str = "pattern.";
const KEPT_VERSION: u8 = 1;
const LINK_VERSION: u8 = 1;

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

impl Kept {
    /// Whether a database key holds one of these.
    pub fn is_key(key: &str) -> bool {
        key == FIELD_KEY || key.starts_with(PATTERN_KEY_START)
    }

    /// The stored form.
    pub fn encode(&self) -> Vec<u8> {
        storage::seal(KEPT_VERSION, self)
    }

    /// Reads the stored form.
    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        storage::unseal(KEPT_VERSION, bytes).map(|kept: Self| Self { camera: kept.camera.checked(), ..kept })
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

impl Shared {
    /// The option's value.
    pub fn encode(&self) -> String {
        storage::to_text(&storage::seal(LINK_VERSION, self))
    }

    /// Reads the option's value.
    pub fn decode(text: &str) -> Result<Self, Unreadable> {
        storage::unseal(LINK_VERSION, &storage::from_text(text)?)
            .map(|shared: Self| Self { camera: shared.camera.checked(), ..shared })
    }
}
