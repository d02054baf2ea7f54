//! From cells to pixels: the camera, frames, painting, and pointer gestures.

pub mod camera;
pub mod frame;
pub mod frames;
pub mod gestures;
pub mod lattice;
pub mod paint;
pub mod presentation;
pub mod viewpoint;
