//! What the lesson asks of the guide, and the page that it gets back.

use serde::{Deserialize, Serialize};

use crate::app::ui::Text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LessonAction {
    /// Go to a step, as the address names it. With `true`, a run shows only its end.
    Open(String, bool),
    /// Press a cell, counted from the board's corner.
    Press(u8, u8),
    Cursor(i8, i8),
    PressCursor,
    Check,
    Hint,
    Clear,
    /// The next picture of a run is due.
    Tick,
}

pub const BOARD_SIDE: u8 = 7;

/// The lesson as it stands. Paths are SVG, in cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LessonPage {
    /// Steps count from 1.
    pub step: u8,
    pub is_last: bool,
    pub title: Text,
    pub task: Text,
    pub feedback: Text,
    /// Whether the drawing was right, if it has been checked.
    pub verdict: Option<bool>,
    pub check_label: Text,
    pub counters: Text,
    /// What a screen reader should say.
    pub announcement: Text,
    pub view_box: String,
    /// The view box of a second picture, if the board is part of something larger.
    pub map_box: String,
    /// The grid; cells that stay, die and are born; marks; outlines to trace; and the frame round a cell in question.
    pub paths: [String; 7],
    /// Milliseconds until the next picture of a run.
    pub next_in: Option<u16>,
}
