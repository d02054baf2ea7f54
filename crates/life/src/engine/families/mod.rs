//! The engines for rules with more states or a longer range.

mod answers;
mod area;
mod bit_planes;
mod byte_tiles;
mod counting;
mod leaps;
mod patch;
mod stencil;

pub use answers::Answers;
pub use bit_planes::BitPlanes;
pub use byte_tiles::ByteTiles;
pub use counting::Counting;
pub use leaps::Leaps;
