//! All that passes between the page's state and the browser: events in, effects out.

use super::life::protocol::{Reply, Request};
use super::twenty48::advice::{Answer, Question};

/// Something that happened.
#[derive(Debug)]
pub enum Event {
    /// A control was used: its `data-do` name, and its value.
    Action(String, String),
    /// A key went down outside any text field.
    Key(Key),
    /// A mouse, finger or pen did something on the play area or the field.
    Pointer(Pointer),
    /// The wheel turned over the field, by this many doublings of zoom.
    Wheel(Point, f64),
    /// The field's canvas changed size.
    Resize(Viewport),
    /// The address's fragment changed, or the page started with this one.
    Route(String),
    /// The browser is about to paint.
    Frame,
    /// A time asked for by [`Effect::WakeAfter`] has come.
    Timer,
    /// Another tab changed storage.
    StorageChanged,
    /// The user gave a pattern file, which went to the Life worker as its attachment.
    PatternAttached,
    /// The user pasted text, which went there likewise.
    PasteAttached,
    /// The user gave a file of 2048 or exported data.
    DataFile(Vec<u8>),
    /// A file is past the size limit.
    FileTooLarge,
    /// A file could not be read.
    FileUnreadable,
    /// The Life worker answered.
    Life(Reply),
    /// The advisor's worker answered.
    Advisor(Answer),
    /// A worker stopped. The next request starts a new one.
    WorkerDied(Worker),
    /// The advisor's weights are on their way.
    WeightsProgress(f32),
    /// The weights went to the advisor's worker as its attachment, or could not be fetched.
    WeightsFetched(bool),
    /// Every record of the database, by key.
    Records(Vec<(String, Vec<u8>)>),
    /// The database cannot be read or written.
    DatabaseFailed,
    /// Whether text reached the clipboard.
    Copied(bool),
    /// The browser would not hand over the clipboard.
    PasteRefused,
    /// A newer build is waiting.
    UpdateReady,
    /// The newer build cannot start while other tabs use this one.
    UpdateBlocked,
}

/// Something for the browser to do.
#[derive(Debug, PartialEq)]
pub enum Effect {
    /// Send this to the Life worker.
    Life(Request),
    /// Send this to the advisor's worker.
    Advisor(Question),
    /// Fetch the advisor's weights.
    FetchWeights,
    /// Read the whole database.
    ReadRecords,
    /// Write a record, or delete it.
    WriteRecord(String, Option<Vec<u8>>),
    /// Offer a file, by name and contents.
    Download(String, Vec<u8>),
    /// Offer the field's canvas as a PNG.
    DownloadPicture,
    /// Put text on the clipboard.
    Copy(String),
    /// Attach the clipboard's text, as if the user had pasted it.
    Paste,
    /// Change the address's fragment without adding to the history.
    SetFragment(String),
    /// Move the keyboard's focus to an element.
    Focus(&'static str),
    /// Scroll an element to the top of its panel.
    Reveal(&'static str),
    /// Open the dialog with this id, or close it.
    Dialog(&'static str, bool),
    /// Open the file chooser of this input.
    ChooseFile(&'static str),
    /// Enter or leave full screen.
    ToggleFullScreen,
    /// Send [`Event::Timer`] after this many milliseconds.
    WakeAfter(u32),
    /// Start the newer build.
    ApplyUpdate,
}

/// One of the two workers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worker {
    /// Steps, reads and analyses patterns.
    Life,
    /// Searches 2048 positions.
    Advisor,
}

/// A key press.
#[derive(Clone, Debug, Default)]
pub struct Key {
    /// Its physical place, such as `KeyW`.
    pub code: String,
    /// What it means on the user's layout, such as `z`.
    pub key: String,
    /// Whether Shift is down.
    pub shift: bool,
    /// Whether Ctrl or Cmd is down.
    pub command: bool,
    /// Whether it repeats from being held.
    pub repeat: bool,
    /// Whether the focus is on a control, which has its own use for Enter and Space.
    pub on_control: bool,
}

impl Key {
    /// The Latin letter at the key's place on a US keyboard, in lower case. On-screen keyboards have no places.
    pub fn place(&self) -> Option<char> {
        let name = if self.code.is_empty() { &self.key } else { self.code.strip_prefix("Key")? };
        name.parse().ok().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase())
    }

    /// The Latin letter that the key types, or failing that the one at its place.
    pub fn letter(&self) -> Option<char> {
        self.key
            .parse()
            .ok()
            .filter(char::is_ascii_alphabetic)
            .map(|letter| letter.to_ascii_lowercase())
            .or_else(|| self.place())
    }
}

/// A place in CSS pixels, from the top left of the field or of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Touched down, or pressed a button.
    Down,
    /// Moved, pressed or not.
    Move,
    /// Lifted.
    Up,
    /// The system took the gesture away.
    Cancel,
}

/// One event of a mouse, finger or pen.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// Tells fingers apart.
    pub id: i32,
    /// What it did.
    pub phase: Phase,
    /// Where.
    pub at: Point,
    /// Whether it is a finger, which cannot hover.
    pub is_touch: bool,
    /// Whether it uses a button other than the main one.
    pub is_secondary: bool,
}

/// The size of the field's canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Viewport {
    /// In device pixels.
    pub width: u32,
    /// In device pixels.
    pub height: u32,
    /// Device pixels in a CSS pixel.
    pub ratio: f64,
}
