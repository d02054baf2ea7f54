//! Life's stored formats: a kept field or pattern, and a share link. Both wrap an ordinary pattern file.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::app::life::canvas::camera::Camera;
use crate::app::life::context::Context;
use crate::app::stored::keys::fingerprint;
use crate::app::stored::versioned;
use crate::app::stored::versioned::{ReadError, Versioned};
use crate::app::ui::surface::Thumbnail;

/// The console program's pace, as a place on the slider.
pub const FIRST_SPEED: u8 = 3;
/// Each saved pattern's key is this and then its id.
pub const PATTERN_KEY_START: &str = "pattern.";

/// The longest name that a record has.
pub const MAX_NAME_CHARACTERS: usize = 100;

/// A record of the database: a field, or a saved pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredField {
    /// As the user or the pattern's file named it.
    pub name: String,
    /// Its picture in the library.
    pub thumbnail: Thumbnail,
    pub view: StoredView,
    pub cells: StoredCells,
}

/// How a field was being watched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredView {
    pub camera: Camera,
    /// Whether the view was as Fit left it.
    pub is_framed: bool,
    pub is_following: bool,
    pub is_playing: bool,
    pub speed: u8,
}

/// A field, and the places that Reset and the timeline go back to. Each is macrocell, gzipped if it is large.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredCells {
    pub present: ByteBuf,
    pub traits: FieldTraits,
    /// Unless that is the present.
    pub last_edit: Option<ByteBuf>,
    /// The pattern as it was opened, unless that is the last edit.
    pub opened: Option<(ByteBuf, FieldTraits)>,
    /// The field just after each time since the last edit that its torus followed the window.
    pub resizes: Vec<ByteBuf>,
}

/// What a pattern's file does not say of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldTraits {
    pub retention: Retention,
    /// Whether its torus follows the canvas.
    pub is_fitted: bool,
}

/// How much would be lost with a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Retention {
    /// Nothing: it is empty, or the opening scene.
    Spare,
    /// It came from somewhere else, or from chance.
    Opened,
    /// The user's own work.
    Edited,
    /// Only in a key: an earlier stage of a field that the user went on editing.
    Setup,
}

impl FieldTraits {
    /// Of a pattern from a file or a link.
    pub const OPENED: Self = Self { retention: Retention::Opened, is_fitted: false };
}

impl StoredView {
    /// Paused, at the first speed.
    pub fn still(camera: Camera) -> Self {
        Self { camera, is_framed: false, is_following: false, is_playing: false, speed: FIRST_SPEED }
    }

    /// The same within the limits, as one from storage may not be.
    #[must_use]
    pub fn checked(self) -> Self {
        Self { camera: self.camera.checked(), ..self }
    }
}

impl StoredCells {
    /// With no past.
    pub fn only(present: ByteBuf, traits: FieldTraits) -> Self {
        Self { present, traits, last_edit: None, opened: None, resizes: Vec::new() }
    }

    /// The same for two fields that differ only in how far they have run.
    pub fn fingerprint(&self) -> u32 {
        fingerprint(self.last_edit.as_ref().unwrap_or(&self.present))
    }
}

impl Versioned for StoredField {
    const VERSION: u8 = 2;
    type Previous = StoredFieldV1;
}

impl StoredField {
    /// The stored form.
    pub fn encode(&self) -> Vec<u8> {
        versioned::encode(self)
    }

    /// Reads the stored form.
    pub fn decode(bytes: &[u8]) -> Result<Self, ReadError> {
        versioned::decode(bytes).map(|kept: Self| Self { view: kept.view.checked(), ..kept })
    }

    /// The same, from the database. A record that cannot be read is set aside.
    pub(crate) fn read(key: &str, bytes: &[u8], context: &mut Context) -> Option<Self> {
        let set_aside = |why: &ReadError| {
            context.set_record_aside(key, bytes.to_vec());
            context.warn(why.set_aside_notice());
        };
        Self::decode(bytes).inspect_err(set_aside).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredFieldV1 {
    name: String,
    thumbnail: Thumbnail,
    camera: Camera,
    is_playing: bool,
    is_fitted: bool,
    pattern: ByteBuf,
}

impl Versioned for StoredFieldV1 {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl From<StoredFieldV1> for StoredField {
    fn from(StoredFieldV1 { name, thumbnail, camera, is_playing, is_fitted, pattern }: StoredFieldV1) -> Self {
        let view = StoredView { is_framed: is_fitted, is_playing, ..StoredView::still(camera) };
        Self {
            name,
            thumbnail,
            view,
            cells: StoredCells::only(pattern, FieldTraits { retention: Retention::Edited, is_fitted }),
        }
    }
}

/// What the `share` option of a link holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedField {
    /// The view.
    pub camera: Camera,
    /// Gzipped RLE or macrocell, which holds the rule and the generation too.
    pub pattern: ByteBuf,
}

impl Versioned for SharedField {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl SharedField {
    /// The option's value.
    pub fn encode(&self) -> String {
        versioned::to_text(&versioned::encode(self))
    }

    /// Reads the option's value.
    pub fn decode(text: &str) -> Result<Self, ReadError> {
        versioned::decode(&versioned::from_text(text)?)
            .map(|shared: Self| Self { camera: shared.camera.checked(), ..shared })
    }
}
