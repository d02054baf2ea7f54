//! Viewer scripts: the `[[ … ]]` that forum posts have in their comments, in the notation of Chris Rowett's LifeViewer.

pub mod active;
pub mod colours;
pub mod reading;
pub mod tokens;
