//! The messages between the page and the Life worker. The page asks for every frame, so neither side can flood
//! the other.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use strum::{IntoStaticStr, VariantArray};

use crate::app::life::canvas::camera::{Camera, Cell, Viewport};
use crate::app::life::canvas::frame::Frame;
use crate::app::life::storage::format::{Retention, StoredCells, StoredView};
use crate::app::ui::choice::Choice;
use crate::app::ui::surface::Thumbnail;
use crate::app::ui::text::Text;
use crate::life::{Error, Format, Info, Lattice, Note, PasteMode, Rect, SoupSymmetry, Symmetry, Topology};

/// To the worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LifeRequest {
    /// Set the memory budget, in MiB.
    Budget(u32),
    /// The columns and rows that fit the canvas, for a torus that follows its size; and whether the field is playing.
    Fit(u16, u16, bool),
    /// The records of the rule files that are kept.
    RuleFiles(Vec<ByteBuf>),
    /// Read a pattern.
    Open(PatternSource, OpenTarget),
    /// Change the field. One undo takes it back.
    Edit(Edit, EditMode),
    /// Empty an area, if the field is still at this revision.
    Cut(Rect, u32),
    /// Hold a copy of this area, to be moved.
    Lift(Rect),
    /// Answer with the smallest area that holds every cell of this one.
    Select(Rect),
    /// Turn the held piece.
    TurnPiece(Symmetry),
    /// Move the held piece in time. It lies at this corner.
    StepPiece(TimeStep, Cell),
    /// Remember the present as a place to undo to, before a run.
    Mark,
    /// Advance 2 to this power generations.
    Step(u32),
    /// Advance this many.
    Advance(u64),
    /// Go elsewhere in time.
    Jump(Jump),
    /// Drop the run or job in progress.
    Stop,
    /// Answer with a frame.
    Draw(Box<FrameRequest>),
    /// Write some cells.
    Export(Scope, ExportTarget),
    /// Write the field as a record, with this view.
    Keep(StoredView),
    /// Go on to this later generation of the field, if that is still at this revision.
    SkipTo(ByteBuf, u32),
    /// Answer with the population since the last edit.
    Trace,
}

/// Which cells a request is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    Field,
    Area(Rect),
    /// The held piece.
    Piece,
}

/// Where a pattern comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PatternSource {
    /// The console program's scene, on a torus that fits the canvas.
    OpeningScene,
    /// The bytes that the page last attached.
    Attachment,
    /// These bytes.
    Bytes(ByteBuf),
    /// A library entry or a showpiece. It can be had again, so it is not kept under Recent unless it is changed.
    Exhibit(ByteBuf),
    /// A record's cells, and its name, which may be newer than theirs.
    Kept(Box<StoredCells>, String),
    /// The snake with this extra length.
    Snake(u32),
}

/// What a pattern becomes once it has been read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum OpenTarget {
    /// The field, in a way that can be undone.
    Field,
    /// The same, unless it has no cells, as a file that is cut off may not.
    FieldUnlessEmpty,
    /// The same, in the field's rule if it names none.
    PastedField,
    /// The field, as the start of history.
    First,
    /// The held piece.
    Piece,
    /// The held piece if it suits the field's rule and grid, and else as [`PastedField`](Self::PastedField).
    Paste,
}

/// A change to the field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Draw or erase.
    Stroke(Stroke),
    /// Empty the field, and start again from generation 0.
    Clear,
    /// Empty an area.
    Erase(Rect),
    /// Empty all but an area.
    EraseOutside(Rect),
    /// Fill an area at random: the percentage, the seed and the symmetry.
    Fill(Rect, u8, u64, SoupSymmetry),
    /// Put the held piece down.
    Place(Placement),
    /// Change the rule. Without a colon, it keeps the grid.
    Rule(String),
    /// Change the grid.
    Grid(#[serde(with = "as_suffix")] Topology),
    /// Change the grid to a torus that follows the canvas.
    FittedGrid,
}

/// Where the held piece goes, and how.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Before any [`PieceOutline::drift`]. The worker adds that, since the page may not have heard the latest.
    pub corner: Cell,
    /// The area that it was lifted from, which is emptied first.
    pub from: Option<Rect>,
    pub mode: PasteMode,
}

/// The held piece's rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PieceOutline {
    /// How far its corner has moved in all its steps.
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

/// How an edit was made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditMode {
    Plain,
    /// While the field was playing.
    InPassing,
    /// After a warning that a smaller grid cuts cells off.
    Confirmed,
}

/// Cells drawn or erased in one movement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    /// The cells crossed.
    pub cells: Vec<Cell>,
    /// What they become.
    pub state: u8,
}

/// What a frame shows over the field, although it is no part of it yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Preview {
    /// The held piece, and unless this is 0 a ghost of the field that many generations after it is put down.
    Piece(Placement, u32),
    /// A stroke that has not ended.
    Stroke(Stroke),
}

/// A move in time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Jump {
    /// Take back an edit or a run.
    Undo,
    /// Undo all the exhibits that have been opened in a row.
    BeforeExhibits,
    /// The reverse of undo.
    Redo,
    /// One generation earlier.
    Back,
    /// To the last edit, and from there to the pattern as it was opened.
    Reset,
    /// To this stop of the timeline.
    Seek(u32),
    /// To a generation as the user typed it.
    Generation(String),
}

/// What a written pattern is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExportTarget {
    /// The clipboard.
    Copy(Format),
    /// A file.
    Download(Format),
    /// A link with this view.
    Link(Camera),
    /// The library, with this name and this view.
    Save(String, Camera),
    /// HTML that shows it in another page. The viewer has these attributes, each with its value.
    Snippet(Snippet, Vec<(String, String)>),
    /// The laboratory.
    Lab,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
pub enum Snippet {
    Element,
    Iframe,
}

impl Choice for Snippet {}

/// Whether the worker should move the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CameraAim {
    /// No.
    #[default]
    Stay,
    /// To show the whole pattern, or the whole of a small grid.
    Fit,
    /// To keep the pattern in the middle, zooming out if it must.
    Follow,
    /// The same, but only when the pattern reaches the edge, so that it is seen to move.
    Chase,
}

/// What shades a frame needs, where cells are large enough for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FrameDetail {
    /// Live or dead.
    #[default]
    Plain,
    /// This generation and the next.
    Next,
    /// How long each cell has lived.
    Age,
}

/// What to draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameRequest {
    /// From where.
    pub camera: Camera,
    /// On what.
    pub viewport: Viewport,
    /// Whether to move the camera first.
    pub aim: CameraAim,
    /// In which shades.
    pub detail: FrameDetail,
    /// With what over it.
    pub preview: Option<Preview>,
    /// The cell whose fate is wanted.
    pub asked: Option<Cell>,
    /// The area whose population is wanted.
    pub selection: Option<Rect>,
}

/// From the worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LifeResponse {
    /// After every request but a frame's, and now and then during long work. It has the id of the last such request.
    Status(FieldStatus),
    /// The answer to [`LifeRequest::Draw`].
    Frame(Box<Frame>),
    /// The field's description has changed.
    Info(Info),
    /// Its rule has.
    Rule(RuleCard),
    /// A rule file to keep. `is_given` says that it came on its own, and not with a pattern.
    RuleFile { name: String, record: ByteBuf, is_given: bool },
    /// A pattern is now the field. If its torus follows the canvas, this was its corner before that. Then its
    /// bounds as it was first opened, which its script counts from.
    Opened(OpenTarget, Option<Cell>, Option<Rect>, Vec<Note>),
    /// A pattern is now the held piece: its width and height, and its comments.
    Holding(OpenTarget, (i128, i128), Vec<String>, Vec<Note>),
    /// The answer to [`LifeRequest::Select`], or the cells that an undo or a redo has moved.
    Selected(Option<Rect>),
    /// The held piece has been stepped or turned.
    Outlined(PieceOutline),
    /// Where Reset has gone.
    WasReset(ResetTo),
    /// A written pattern, and the revision of the field that it is of.
    Exported(ExportTarget, Result<ByteBuf, Error>, u32),
    /// The answer to [`LifeRequest::Keep`].
    Kept(Result<FieldRecord, Error>),
    /// A field has been replaced. This is how it ended, unless it was last kept just so.
    Retired(Option<FieldRecord>),
    /// The answer to [`LifeRequest::SkipTo`]: the revision that it has led to.
    Skipped(u32),
    /// Generations with their populations, and the revision of the field that they led to.
    Traced(Vec<[f64; 2]>, u32),
    /// Something to tell the user.
    Problem(Problem),
}

/// A rule's name and the looks of its states.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleCard {
    /// What people call it.
    pub name: Option<String>,
    /// For the states from 1, if there are more than two.
    pub swatches: Vec<Swatch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swatch {
    /// As 0xRRGGBB.
    pub colour: u32,
    pub name: Text,
}

/// A sealed `StoredField`, with what its key and its row in the library need.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldRecord {
    pub bytes: ByteBuf,
    pub name: String,
    pub thumbnail: Thumbnail,
    pub retention: Retention,
    pub fingerprint: u32,
}

/// What a field is, if it is one of the page's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BuiltIn {
    #[default]
    None,
    /// The opening scene, with no edits.
    Scene,
    /// A library entry or a showpiece, with none.
    Exhibit,
}

/// A place that Reset goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ResetTo {
    /// The pattern as it was opened or drawn, with no edit since.
    Start,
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
    /// Hexagons or triangles have been turned as if they were squares.
    TurnedAsSquares,
    /// A pattern has no live cell. The field is as it was.
    NoCells(OpenTarget),
    /// An edit has not been made, since a grid of this width and height would cut off this many cells.
    WouldCut(Edit, (i64, i64), String),
    /// A run stopped at the last good generation.
    Stopped(Error),
    /// An edit or analysis was refused. The field is as it was.
    Refused(Error),
    /// An edit went through, at a price.
    Lost(Note),
    /// A new rule lacks states that this many cells were in.
    StatesDropped(String),
    /// The pattern has been written in a format that Golly could not open, or that lacks its states.
    TooWideForGolly,
    StatesNotWritten,
    /// History was dropped to make room.
    HistoryDropped,
    /// The text is not a generation.
    NotAGeneration,
    /// The generation is before this one, at which the field was last edited.
    BeforeLastEdit(String),
}

/// The worker's state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FieldStatus {
    /// Changes whenever the field does.
    pub revision: u32,
    /// How far the run or job in progress has come.
    pub progress: Option<f32>,
    /// Whether there is something to undo.
    pub can_undo: bool,
    /// Whether there is something to redo.
    pub can_redo: bool,
    /// Whether undo leads to a field that is not an exhibit.
    pub can_leave_exhibits: bool,
    pub built_in: BuiltIn,
    /// Unless it is too large.
    pub generation: Option<u64>,
    /// That of the last edit, likewise.
    pub origin: Option<u64>,
    /// Whether there is an earlier generation since the last edit.
    pub can_go_back: bool,
    /// The timeline's present stop, and its last.
    pub timeline: (u32, u32),
    /// The canonical rule, without its topology.
    pub rule: String,
    /// That of the rule's cells.
    pub lattice: Lattice,
    /// The field's shape.
    #[serde(with = "as_suffix")]
    pub topology: Topology,
    /// Whether the grid is a torus that follows the canvas.
    pub is_fitted: bool,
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
