//! The messages between the page and the Life worker. The page asks for every frame, so neither side can flood
//! the other.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use strum::{IntoStaticStr, VariantArray};

use crate::app::life::canvas::{Camera, Cell, Frame, Viewport};
use crate::app::life::script::writing::Post;
use crate::app::life::storage::{Retention, StoredCells, StoredView};
use crate::app::ui::{Choice, Text, Thumbnail};
use crate::life::{
    Error, FillSymmetry, Format, Info, Lattice, Note, PasteMode, PlacementSetup, Rect, StateCell, Symmetry, Topology,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LifeRequest {
    /// Set the memory budget, in MiB.
    Budget(u32),
    /// Set the columns and rows of a torus that follows the canvas, and say whether the field is playing.
    Fit(u16, u16, bool),
    /// Make none of the pastes in the scripts of the patterns that are opened from now on.
    IgnorePastes,
    /// Take the view that the field is stored with, if it is now replaced.
    SetView(StoredView),
    /// Take the records of all the stored rule files. A field that runs one of the named rules takes its new file.
    RuleFiles(Vec<ByteBuf>, Vec<String>),
    Open(PatternSource, OpenTarget),
    /// Change the field. One undo takes it back.
    Edit(Edit, EditMode),
    /// Empty an area, if the field is still at this revision.
    Cut(Rect, u32),
    /// Hold a copy of this area, to be moved.
    Lift(Rect),
    /// Answer with the smallest area that holds every cell of this one.
    Select(Rect),
    TurnPiece(Symmetry),
    /// Move the held piece in time. It lies at this corner.
    StepPiece(TimeStep, Cell),
    /// Hold these cells in place of the piece.
    HoldCells(Vec<StateCell>),
    /// Answer with what is needed to try the held piece near this place.
    SetUpPlacements(Placement),
    Compare(Comparison),
    /// Remember the present as a place to undo to, before a run.
    MarkUndoPoint,
    /// Advance 2 to this power generations.
    Step(u32),
    /// Advance this many generations.
    Advance(u64),
    Jump(TimeJump),
    /// Drop the run or job in progress.
    Stop,
    Draw(Box<FrameRequest>),
    Export(CellScope, ExportTarget),
    /// Write the field as a record, with this view.
    Store(StoredView),
    /// Go on to this later generation of the field, if that is still at this revision.
    SkipTo(ByteBuf, u32),
    /// Answer with the population since the last edit.
    Trace,
}

/// A change to what the field is compared with. A pattern is opened as [`OpenTarget::Reference`] instead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Comparison {
    /// Compare with a generation, which is given as the user typed it. With no text, it is that of the last edit.
    Generation(String),
    /// Move the other pattern so that both have the same top-left corner, or move it back.
    Align,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CellScope {
    Field,
    Area(Rect),
    /// The held piece.
    Piece,
    /// The field as it was when it was last edited or opened.
    LastEdit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PatternSource {
    /// The console program's scene, on a torus that fits the canvas.
    OpeningScene,
    /// The bytes that the page last attached.
    Attachment,
    /// The text that the held piece was pasted from.
    LastPaste,
    Bytes(ByteBuf),
    /// A library entry or a showpiece. It can be opened again, so it is not listed under Recent unless it is changed.
    Exhibit(ByteBuf),
    /// A stored field's cells, and its name, which may be newer than the name in the cells' text.
    Stored(Box<StoredCells>, String),
    /// The snake with this extra length.
    Snake(u32),
}

/// What a pattern becomes once it has been read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum OpenTarget {
    /// The pattern replaces the field, in a way that can be undone.
    Field,
    /// The pattern replaces the field unless it has no cells, which may mean that its file was cut off.
    FieldUnlessEmpty,
    /// The pattern replaces the field unless it has no cells, and takes the field's rule if it names none.
    PastedField,
    /// The pattern becomes the field, and history starts from it.
    First,
    /// The pattern becomes the held piece.
    Piece,
    /// The pattern becomes the held piece, and takes the field's rule if it names none.
    Paste,
    /// There are only rule files, and none of them replaces a stored one.
    NewRules,
    /// The field is compared with the pattern.
    Reference,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Stroke(Stroke),
    /// Empty the field, and start again from generation 0.
    Clear,
    Erase(Rect),
    EraseOutside(Rect),
    /// Fill an area at random: the percentage, the seed and the symmetry.
    Fill(Rect, u8, u64, FillSymmetry),
    /// Put the held piece down.
    Place(Placement),
    /// Change the rule. Without a colon, it keeps the grid.
    Rule(String),
    Grid(#[serde(with = "as_suffix")] Topology),
    /// Change the grid to a torus that follows the canvas.
    FittedGrid,
    /// Change the name, the author and the comments, whose script counts from this generation.
    Describe(Info, u64),
    /// Take the pastes out of the script.
    DropPastes,
}

/// Where the held piece goes, and how.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// This leaves out [`PieceOutline::drift`]. The worker adds that, since the page may not know the latest.
    pub corner: Cell,
    /// The area that the piece was lifted from, which is emptied first.
    pub from: Option<Rect>,
    pub mode: PasteMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PieceOutline {
    /// How far the piece's corner has moved in all its steps.
    pub drift: Cell,
    pub size: (i128, i128),
}

/// A step of a piece in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
pub enum TimeStep {
    Later,
    Earlier,
}

impl Choice for TimeStep {}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditMode {
    Plain,
    WhilePlaying,
    /// The user has confirmed the edit after a warning that a smaller grid cuts cells off.
    Confirmed,
}

/// Cells drawn or erased in one movement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    pub cells: Vec<Cell>,
    pub state: u8,
}

/// What a frame shows over the field, although it is no part of it yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Preview {
    /// The held piece. If the number is not 0, a ghost shows the field that many generations after it is put down.
    Piece(Placement, u32),
    Stroke(Stroke),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TimeJump {
    Undo,
    /// Go to the user's own field, from before the exhibits that have been opened in a row.
    Home,
    Redo,
    /// Go on this many generations. Like `Back`, it counts from the target of any jump that is under way.
    Forward(u64),
    /// Go back this many generations, or as far as the last edit.
    Back(u64),
    /// Go to the last edit, or from there to the pattern as it was opened.
    Reset,
    /// Go to this stop of the timeline.
    Seek(u32),
    /// Go to a generation, which is given as the user typed it. With a sign, it counts from the present.
    Generation(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExportTarget {
    Copy(Format),
    Download(Format),
    /// The pattern goes into a link with this view.
    Link(Camera),
    /// The pattern is saved in the library, with this name and this view.
    Save(String, StoredView),
    /// The pattern goes into HTML that shows it in another page. The viewer gets these attributes and values.
    Snippet(Snippet, Vec<(String, String)>),
    /// The pattern goes to the clipboard as RLE, with a script that shows it as it is shown now.
    Forum(Post),
    /// The pattern goes into the tray under this name, if it is small.
    Tray(String),
    /// The pattern goes on to a [`LabJob`](crate::app::life::lab_job::LabJob).
    Lab,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
pub enum Snippet {
    Element,
    Iframe,
}

impl Choice for Snippet {}

/// How the worker should move the camera before it draws a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CameraAim {
    #[default]
    Stay,
    /// Show the whole pattern, or the whole of a small grid.
    Fit,
    /// Keep the pattern in the middle, zooming out if needed.
    Follow,
    /// Centre the pattern only when it reaches the edge, so that it is seen to move.
    Chase,
}

/// What shades a frame needs, where cells are large enough for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FrameDetail {
    /// The shades say only whether a cell is live.
    #[default]
    Plain,
    /// The shades show this generation and the next.
    Next,
    /// The shades show how long each cell has lived.
    Age,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameRequest {
    pub camera: Camera,
    pub viewport: Viewport,
    pub aim: CameraAim,
    pub detail: FrameDetail,
    pub preview: Option<Preview>,
    /// The cell whose fate is wanted.
    pub asked: Option<Cell>,
    /// The area whose population is wanted.
    pub selection: Option<Rect>,
    /// Whether the lanes of the selection and of the parts in view are wanted, besides the piece's.
    pub has_all_lanes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LifeResponse {
    /// This follows every request except one for a frame, and has that request's id. It is repeated during long work.
    Status(FieldStatus),
    Frame(Box<Frame>),
    Info(Info, PatternStart),
    Rule(RuleAppearance),
    /// The page should store this rule file. `is_given` says that it came on its own, and not with a pattern.
    RuleFile {
        name: String,
        record: ByteBuf,
        is_given: bool,
    },
    /// All the sound rule files that came together have been sent. Any others were refused for these reasons.
    RuleFilesRead(Vec<Error>),
    /// A pattern is now the field. The cell is the corner that its torus had before it was fitted to the canvas, if it
    /// was.
    Opened(OpenTarget, Option<Cell>, PatternStart, Vec<Note>),
    /// The user's own field is back, and had this view. The flag says that it was asked for, and not reached by Undo.
    BackHome(StoredView, bool),
    /// A pattern is now the held piece: the area that it had, and its description.
    PieceHeld(OpenTarget, Rect, Info, Vec<Note>),
    /// The answer to [`LifeRequest::SetUpPlacements`], with the corner that it counts from, and the field's revision.
    PlacementSetup(Result<(PlacementSetup, Cell), Error>, u32),
    /// The field is now compared with another pattern or generation.
    Comparing(Vec<Note>),
    /// The answer to [`LifeRequest::Select`], or the cells that an undo or a redo has moved.
    Selected(Option<Rect>),
    /// The held piece has been stepped or turned.
    PieceOutline(PieceOutline),
    /// Reset has gone back on a field that has edits.
    ResetDone(ResetTo),
    /// A written pattern, and the revision of the field that it is of.
    Exported(ExportTarget, Result<ByteBuf, Error>, u32),
    /// The answer to [`LifeRequest::Store`].
    Stored(Result<FieldRecord, Error>),
    /// A field has been replaced. The record is its final state, or `None` if that is already stored.
    Replaced(Option<FieldRecord>),
    /// The answer to [`LifeRequest::SkipTo`]: the revision that it has led to.
    Skipped(u32),
    /// Generations with their populations, and the revision of the field that they led to.
    Traced(Vec<[f64; 2]>, u32),
    Problem(Problem),
}

/// A pattern as it was first opened, which its script counts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PatternStart {
    pub bounds: Option<Rect>,
    pub generation: u64,
}

/// A rule's name and the looks of its states.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleAppearance {
    /// The rule's common name.
    pub name: Option<String>,
    /// There is a swatch for each state from 1, or none if the rule has only two states.
    pub swatches: Vec<Swatch>,
    /// Whether Golly could not read a macrocell file under this rule.
    pub lacks_macrocell: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swatch {
    /// The colour is 0xRRGGBB.
    pub colour: u32,
    pub name: Text,
}

/// An encoded `StoredField`, with what its key and its row in the library need.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldRecord {
    pub bytes: ByteBuf,
    pub name: String,
    pub thumbnail: Thumbnail,
    pub retention: Retention,
    pub fingerprint: u32,
}

/// Which built-in pattern a field is, if it has had no edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BuiltInPattern {
    #[default]
    None,
    Scene,
    Exhibit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ResetTo {
    /// The last edit, from which the opened pattern is one more step away.
    LastEdit,
    /// The opened pattern, leaving edits behind.
    Opened,
}

/// What went wrong, or was lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Problem {
    /// A pattern could not be read. The field is as it was.
    NotOpened(OpenTarget, Error),
    /// A pattern is not in UTF-8, and the decoder for other encodings could not be downloaded.
    NoDecoder,
    /// The held piece cannot be stepped back, since nothing is known of its past.
    NoKnownPast,
    /// The piece has this rule of its own, and perhaps this many cells in states that the field's rule lacks.
    OtherRule(OpenTarget, String, Option<String>),
    /// The pasted piece is larger than the grid.
    PastedTooLarge,
    /// The selection has no cells, so the clipboard is as it was.
    NothingToCopy,
    NothingToSave,
    /// A pattern has no live cell. The field is as it was.
    NoCells(OpenTarget),
    /// An edit has not been made, since a grid of this width and height would cut off this many cells.
    WouldCut(Edit, (i64, i64), String),
    /// A run stopped at the last good generation.
    Stopped(Error),
    /// An edit or analysis was refused. The field is as it was.
    Refused(Error),
    /// An edit was made, but something was lost.
    Lost(Note),
    /// A new rule lacks states that this many cells were in.
    StatesDropped(String),
    /// The pattern has been written as RLE that Golly could not open. The flag says whether it could open macrocell.
    TooWideForGolly(bool),
    /// The pattern has been written in a format that lacks its states.
    StatesNotWritten,
    HistoryDropped,
    NotAGeneration,
    /// The generation is before this one, at which the field was last edited.
    BeforeLastEdit(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FieldStatus {
    /// The revision changes whenever the field does.
    pub revision: u32,
    /// How far the run or job in progress has come.
    pub progress: Option<f32>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The view of the user's own field, while an exhibit is in its place, edited or not.
    pub home_view: Option<StoredView>,
    pub built_in: BuiltInPattern,
    /// Whether the field began as an exhibit, a file, a link or a fill, and not as the opening scene or a drawing.
    pub is_opened: bool,
    /// This is `None` if the generation is too large for a `u64`.
    pub generation: Option<u64>,
    /// The generation of the last edit, or `None` if that is too large.
    pub origin: Option<u64>,
    /// Whether there is an earlier generation since the last edit.
    pub can_go_back: bool,
    /// The timeline's present stop, and its last.
    pub timeline: (u32, u32),
    /// The canonical rule, without its topology.
    pub rule: String,
    pub lattice: Lattice,
    #[serde(with = "as_suffix")]
    pub topology: Topology,
    /// Whether the grid is a torus that follows the canvas.
    pub is_fitted: bool,
    /// While the field is compared with another, this changes whenever that one does.
    pub comparison: Option<u32>,
    /// Whether the script has more cells to paste.
    pub has_pastes_ahead: bool,
    /// The engine's memory, in MiB.
    pub memory: u32,
}

/// A topology crosses to and from the worker as its suffix, so that no impossible one can be made of bytes.
mod as_suffix {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::life::Topology;

    pub fn serialize<S: Serializer>(topology: &Topology, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&topology.to_string())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Topology, D::Error> {
        match String::deserialize(deserializer)?.strip_prefix(':') {
            Some(suffix) => Topology::parse(suffix).map_err(D::Error::custom),
            None => Ok(Topology::default()),
        }
    }
}
