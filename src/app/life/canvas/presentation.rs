//! How a library entry or a showpiece is shown: its view, how that moves, and its speed.

use serde::{Deserialize, Serialize};

use crate::life::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatternPresentation {
    /// What is in view at the start.
    pub view: Rect,
    pub camera_motion: CameraMotion,
    /// A position of the speed slider.
    pub speed: u8,
    /// The generation to pause at.
    pub finish: Option<u64>,
}

impl PatternPresentation {
    pub const fn new(view: Rect, camera_motion: CameraMotion, speed: u8) -> Self {
        Self { view, camera_motion, speed, finish: None }
    }

    pub const fn until(self, generation: u64) -> Self {
        Self { finish: Some(generation), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CameraMotion {
    Still,
    Follow,
    Chase,
    /// The view and the steps both grow with the generation.
    Flight,
}
