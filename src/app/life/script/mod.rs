//! Viewer scripts: the `[[ … ]]` that forum posts have in their comments, in the notation of Chris Rowett's LifeViewer.

mod active;
mod colours;
pub mod reading;
mod tokens;

pub use active::{ActiveScript, PlacedLabel};
pub use reading::{Script, ScriptTiming};
pub use tokens::number;
