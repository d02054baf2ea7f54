//! The messages between the page and the guide: the worker that holds the library, the showpieces and the lesson, so
//! that a first visit need not download them.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::app::ui::choice::choices;
use crate::app::ui::surface::Thumbnail;
use crate::app::ui::text::{Language, Text};
use crate::life::Rect;

choices! {
    /// The part of the library that is listed.
    #[derive(Serialize, Deserialize)]
    pub enum Shelf {
        All = "all",
        Showpieces = "showpieces",
        Spaceships = "spaceships",
        Growth = "growth",
        Oscillators = "oscillators",
        Methuselahs = "methuselahs",
        StillLifes = "still-lifes",
        OtherRules = "other-rules",
        Yours = "yours",
        Recent = "recent",
    }
}

/// To the guide. A library entry or a showpiece is named by its address, as in `#/life?pattern=glider`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// What is in the library?
    Cards,
    /// How does this card move? A saved pattern comes with its cells.
    Film(String, Option<ByteBuf>),
    /// What is at this address, with a bit set for each of its switches that is off? `None` is the first showpiece.
    /// The pattern's file is described in this language.
    Exhibit(Option<String>, u8, Language),
    Lesson(LessonMove),
}

/// From the guide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Cards(Vec<Card>),
    /// `None` for a pattern that does not move, or is too large.
    Film(String, Option<Film>),
    /// Or why there is none.
    Exhibit(Result<Box<Exhibit>, Text>),
    Lesson(Box<LessonPage>),
}

/// A library entry or a showpiece, as the gallery lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub address: String,
    pub shelf: Shelf,
    pub title: Text,
    pub detail: Text,
    /// All that a search should find it by.
    pub words: String,
    pub thumbnail: Thumbnail,
}

/// A thumbnail's frames, side by side in one path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Film {
    pub frames: u32,
    /// Its side is that of one frame.
    pub strip: Thumbnail,
}

/// A pattern, how to run it, and what to say of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exhibit {
    pub pattern: ByteBuf,
    pub staging: Staging,
    pub caption: Caption,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Staging {
    /// What is in view at the start.
    pub view: Rect,
    pub camerawork: Camerawork,
    /// A position of the speed slider.
    pub speed: u8,
    /// The generation to pause at.
    pub finish: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Camerawork {
    #[default]
    Still,
    Follow,
    Chase,
    /// The view and the steps both grow with the generation.
    Flight,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caption {
    pub address: String,
    pub title: Text,
    pub text: Text,
    pub credit: Text,
    /// The address of the showpiece after this one.
    pub next: Option<String>,
    /// If it has inputs, a bit for each that is off.
    pub switches: Option<u8>,
    /// The cells that its inputs and its output are labelled at.
    pub labels: Vec<(i32, i32)>,
}

/// What the learner does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LessonMove {
    /// Go to a step, as an address has it. With `true`, runs show only their end.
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

/// The number of cells along a side of the lesson's board.
pub const BOARD_SIDE: u8 = 7;

/// The lesson as it stands. Paths are SVG, in cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LessonPage {
    /// From 1.
    pub step: u8,
    pub is_last: bool,
    pub title: Text,
    pub task: Text,
    pub feedback: Text,
    /// Whether the drawing was right, if it has been checked.
    pub verdict: Option<bool>,
    pub check_label: Text,
    pub counters: Text,
    /// For a screen reader.
    pub announcement: Text,
    pub view_box: String,
    /// Of a second picture, if the board is part of something larger.
    pub map_box: String,
    /// The grid; cells that stay, die and are born; marks; outlines to trace; and the frame round a cell in question.
    pub paths: [String; 7],
    /// Milliseconds until the next picture of a run.
    pub next_in: Option<u16>,
}
