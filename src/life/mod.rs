//! Conway's Life and its relatives: every two-state rule, Generations, History, Larger than Life and rule files.
//! Start at [`Life`].

mod analysis;
mod bundle;
mod edit;
mod engine;
mod error;
mod fate;
mod fill;
mod format;
mod geometry;
pub mod library;
mod pace;
mod raster;
mod refusal;
mod rephase;
mod rule;
mod search;
mod state_raster;
mod states;
mod topology;
mod tree;
mod universe;

pub use analysis::{
    Becoming, Census, CensusEntry, Cycle, Gun, Identity, Kind, MAX_LIFESPAN, MAX_PERIOD, Profile, Settled,
};
pub(crate) use bundle::{Bundle, Bundling};
pub use edit::{PasteMode, Piece};
pub use engine::Way;
#[doc(hidden)]
pub use engine::{Linker, Run, generate_kernels_with, generated_kernels};
pub use error::{Cause, Error, RuleError};
#[doc(hidden)]
pub use fate::{Fate, Neighbour};
pub use fill::MAX_FILL_AREA;
pub(crate) use format::{Content, gzip, parse_generation};
pub use format::{Format, MAX_TEXT_BYTES, Note, Omission, OpenOptions, ReadOptions};
pub use geometry::{Bounds, REACH, Rect};
pub use pace::Pace;
pub(crate) use pace::SLICE;
#[doc(hidden)]
pub use raster::{Window, shade};
pub use refusal::{FileFlaw, PatternFlaw, Refusal, RuleFlaw};
pub use rule::{Lattice, MAX_RULE_FILE_BYTES, NAMED_RULES, Rule, RuleFiles, StateLook};
pub use search::{Find, Haul, SearchError, SoupSearch, SoupSymmetry};
pub use states::MAX_REGION_AREA;
pub(crate) use topology::Manifold;
pub use topology::Topology;
pub use tree::Symmetry;
pub use universe::{DEFAULT_BUDGET, Info, Life, MAX_LISTED_CELLS, Snapshot};

/// Without the feature, no rule has a family and no cell a state above 1. The code for them is still compiled, and
/// drops out when it is linked.
pub(crate) const HAS_FAMILIES: bool = cfg!(feature = "families");
