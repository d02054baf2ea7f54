//! Conway's Life and every other two-state rule on the 3×3 neighbourhood. Start at [`Life`].

mod edit;
mod engine;
mod error;
mod format;
mod geometry;
mod pace;
mod rule;
mod topology;
mod tree;
mod universe;

pub use edit::{MAX_FILL_AREA, Piece};
pub use engine::{Run, Way};
pub use error::{Cause, Error, RuleError};
pub use format::{Format, MAX_TEXT_BYTES, Note, ReadOptions};
pub use geometry::{Bounds, REACH, Rect};
pub use pace::Pace;
pub use rule::{NAMED_RULES, Rule};
pub use topology::Topology;
pub use tree::Symmetry;
pub use universe::{DEFAULT_BUDGET, Info, Life, MAX_LISTED_CELLS, Snapshot};
