//! Stepping. The tree is the pattern's home; tiles are a working copy that is saved back to it.

mod block;
mod chooser;
mod circuit;
mod dish;
mod dispatch;
mod families;
mod general;
mod generated;
mod hashlife;
mod kernel;
mod lanes;
mod leg;
mod links;
mod lookup;
mod rhythm;
mod rim;
mod stepper;
mod tiles;
mod two_state;
mod working_copy;

pub use chooser::Way;
pub(super) use dish::{Dish, Visited};
pub use generated::{Linker, generate_kernels_with, generated_kernels};
pub use leg::Run;
pub(super) use stepper::{Stepper, store_limit};
