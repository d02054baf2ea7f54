//! The engines for rules with more states or a longer range.

mod bit_planes;
mod byte_hashlife;
mod byte_tiles;
mod larger;
mod patch;
mod rect64;
mod stencil;
mod transition_cache;

pub use bit_planes::PlaneTileLoader;
pub use byte_hashlife::ByteHashLife;
pub use byte_tiles::ByteTiles;
pub use larger::LargerStepper;
pub use transition_cache::TransitionCache;
