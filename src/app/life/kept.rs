//! Life's stored formats: a kept field or pattern, and a share link. Both wrap an ordinary pattern file.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::camera::Camera;
use crate::app::context::Context;
use crate::app::stored::keys::fingerprint;
use crate::app::stored::sealed::{self, Sealed, Unreadable};
use crate::app::ui::surface::Thumbnail;

/// The console program's pace, as a place on the slider.
pub const FIRST_SPEED: u8 = 3;
/// Each saved pattern's key is this and then its id.
pub const PATTERN_KEY_START: &str = "pattern.";

/// The longest name that a record has.
pub const MAX_NAME_CHARACTERS: usize = 100;

/// A record of the database: a field, or a saved pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    /// As the user or the pattern's file named it.
    pub name: String,
    /// Its picture in the library.
    pub thumbnail: Thumbnail,
    pub view: KeptView,
    pub cells: KeptCells,
}

/// How a field was being watched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptView {
    pub camera: Camera,
    /// Whether the view was as Fit left it.
    pub is_framed: bool,
    pub is_following: bool,
    pub is_playing: bool,
    pub speed: u8,
}

/// A field, and the places that Reset and the timeline go back to. Each is macrocell, gzipped if it is large.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptCells {
    pub present: ByteBuf,
    pub nature: Nature,
    /// Unless that is the present.
    pub last_edit: Option<ByteBuf>,
    /// The pattern as it was opened, unless that is the last edit.
    pub opened: Option<(ByteBuf, Nature)>,
    /// The field just after each time since the last edit that its torus followed the window.
    pub resizes: Vec<ByteBuf>,
}

/// What a pattern's file does not say of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nature {
    pub worth: Worth,
    /// Whether its torus follows the canvas.
    pub is_fitted: bool,
}

/// How much would be lost with a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Worth {
    /// Nothing: it is empty, or the opening scene.
    Spare,
    /// It came from somewhere else, or from chance.
    Opened,
    /// The user's own work.
    Edited,
    /// Only in a key: an earlier stage of a field that the user went on editing.
    Setup,
}

impl Nature {
    /// Of a pattern from a file or a link.
    pub const OPENED: Self = Self { worth: Worth::Opened, is_fitted: false };
}

impl KeptView {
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

impl KeptCells {
    /// With no past.
    pub fn only(present: ByteBuf, nature: Nature) -> Self {
        Self { present, nature, last_edit: None, opened: None, resizes: Vec::new() }
    }

    /// The same for two fields that differ only in how far they have run.
    pub fn fingerprint(&self) -> u32 {
        fingerprint(self.last_edit.as_ref().unwrap_or(&self.present))
    }
}

impl Sealed for Kept {
    const VERSION: u8 = 2;
    type Previous = KeptVersion1;
}

impl Kept {
    /// The stored form.
    pub fn encode(&self) -> Vec<u8> {
        sealed::seal(self)
    }

    /// Reads the stored form.
    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        sealed::unseal(bytes).map(|kept: Self| Self { view: kept.view.checked(), ..kept })
    }

    /// The same, from the database. A record that cannot be read is set aside.
    pub(super) fn read<C, E>(key: &str, bytes: &[u8], context: &mut Context<C, E>) -> Option<Self> {
        let set_aside = |why: &Unreadable| {
            context.set_record_aside(key, bytes.to_vec());
            context.warn(why.set_aside_notice());
        };
        Self::decode(bytes).inspect_err(set_aside).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub struct KeptVersion1 {
    name: String,
    thumbnail: Thumbnail,
    camera: Camera,
    is_playing: bool,
    is_fitted: bool,
    pattern: ByteBuf,
}

impl Sealed for KeptVersion1 {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl From<KeptVersion1> for Kept {
    fn from(KeptVersion1 { name, thumbnail, camera, is_playing, is_fitted, pattern }: KeptVersion1) -> Self {
        let view = KeptView { is_framed: is_fitted, is_playing, ..KeptView::still(camera) };
        Self { name, thumbnail, view, cells: KeptCells::only(pattern, Nature { worth: Worth::Edited, is_fitted }) }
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
