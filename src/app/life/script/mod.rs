//! Viewer scripts: the `[[ … ]]` that forum posts have in their comments, in the notation of Chris Rowett's LifeViewer.

mod colours;
mod obeying;
mod reading;
mod words;

pub use obeying::{PlacedLabel, Scripting};
pub use reading::{Label, Script};
pub(super) use words::number;
