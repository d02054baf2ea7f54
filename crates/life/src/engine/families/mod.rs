//! The engines for rules with more states or a longer range.

mod bit_planes;
mod byte_hashlife;
mod byte_tiles;
mod changes;
mod decision_tree;
mod larger;
mod marks;
mod patch;
mod rect64;
mod square;
mod stencil;

pub use bit_planes::PlaneTileLoader;
pub use byte_hashlife::ByteHashLife;
pub use byte_tiles::ByteTiles;
pub use decision_tree::SharedTree;
pub use larger::LargerStepper;
