//! The messages between the site and the worker that merges a backup. Its file goes there as the attachment.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::app::stored::ReadError;
use crate::app::ui::Language;

/// All that is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredData {
    pub storage: Vec<(String, String)>,
    pub database: Vec<(String, ByteBuf)>,
    /// Whether the database could be read. If it could not, any key may already be taken.
    pub is_whole: bool,
    /// For the names of new patterns.
    pub language: Language,
}

/// What the backup has that is missing here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportAdditions {
    pub storage: Vec<(String, String)>,
    pub database: Vec<(String, ByteBuf)>,
    /// The settings that this changes, by name and value.
    pub settings: Vec<(String, String)>,
    pub games: usize,
    pub patterns: usize,
}

pub type MergeResult = Result<ImportAdditions, ReadError>;
