//! All that the Life screen can be asked to do.

use std::fmt;

use super::camera::Cell;
use super::guide_protocol::Shelf;
use super::kept::PATTERN_KEY_START;
use super::lab_protocol::{PictureForm, SearchForm};
use super::protocol::{Edit, Phase, Snippet};
use super::shape::WantedGrid;
use crate::app::ui::choice::{Choice, choices};
use crate::app::ui::control::{Control, Payload, commands, row_commands};
use crate::life::library::MAX_SNAKE_EXTRA;
use crate::life::{Format, PasteMode, SoupSymmetry, Symmetry};

commands! {
    /// Buttons and keys make the same commands.
    pub enum Command {
        "life.cut" => Cut,
        "life.copy-selection" => CopySelection,
        "life.paste" => Paste,
        /// Open the pasted piece as the field.
        "life.open-paste" => OpenPaste,

        "life.identify" => Identify,
        "life.census" => Census,
        "life.settle" => Settle,
        "life.search-soups" => SearchSoups(SearchForm),
        "life.pause-search" => PauseSearch,
        "life.export-search" => ExportSearch,

        "life.search" => Search(String),
        "life.category" => SetShelf(Shelf),
        "life.snake" => MakeSnake(SnakeLength),
        "life.opening-scene" => OpeningScene,
        "life.save" => Save(String),
        "life.rename" => Rename(String),

        "life.learn" => Learn,
        "life.lesson" => Lesson(LessonButton),
        /// Run the next showpiece, or the first.
        "life.amaze" => Amaze,
        /// Switch one of a showpiece's inputs.
        "life.input" => SwitchInput(usize),
        "life.exhibit-link" => CopyExhibitLink,
        "life.close-caption" => CloseCaption,
        "life.leave-exhibits" => LeaveExhibits,

        "life.choose-file" => ChooseFile,
        "life.open-text" => OpenText(String),
        "life.format" => SetFormat(Format),
        "life.copy" => Copy,
        "life.download" => Download,
        "life.picture" => DownloadPicture,
        "life.make-picture" => MakePicture(PictureForm),
        "life.share" => Share,
        "life.embed" => CopySnippet(Snippet),
    }
    and { Field(FieldCommand) }
    rows { Row(RowCommand) }
    others {
        DownloadAs(Format),
        /// Bring back the saved patterns that have just been deleted.
        Undelete,
        /// Bring back the rule file that has just been deleted or replaced.
        RestoreRule,
        /// Bring back the soup search that has just been deleted.
        RestoreSearch,
        /// Give the clipboard the text that it refused.
        CopyAgain,
        /// Open the pattern that was refused for having no cells.
        OpenAnyway,
        AskGuideAgain,
    }
}

commands! {
    /// Those that run the field, edit it or move the view of it.
    pub enum FieldCommand {
        "life.play" => TogglePlay,
        "life.stop" => Stop,
        "life.step" => Step,
        "life.back" => Back,
        "life.reset" => Reset,
        "life.undo" => Undo,
        "life.redo" => Redo,
        /// Go to a stop of the timeline.
        "life.seek" => Seek(usize),
        /// The worker reads the generation, since only it has big numbers.
        "life.go-to" => GoTo(String),
        "life.speed" => SetSpeed(usize),
        /// Stop following the pattern's script.
        "life.drop-script" => DropScript,

        "life.tool" => SetTool(Tool),
        "life.clear" => Clear,
        "life.fill" => Fill,
        "life.density" => SetDensity(usize),
        "life.fill-symmetry" => SetFillSymmetry(SoupSymmetry),
        "life.fill-seed" => SetFillSeed(String),
        "life.select-all" => SelectAll,
        "life.move" => Lift,
        "life.delete" => Delete,
        "life.turn" => Turn(Symmetry),
        "life.place" => Place,
        "life.cancel" => Cancel,

        /// Bring out the building tools, or put them away.
        "life.build" => ToggleBuilding,
        /// Step the selection or the floating piece alone.
        "life.rephase" => Rephase(Phase),
        "life.paste-mode" => SetPasteMode(PasteMode),
        "life.ghost" => SetGhost(GhostReach),
        /// Give the arrow keys back to the piece.
        "life.aim" => Aim,
        /// Put a copy of the floating piece down, or else float the last one.
        "life.again" => PlaceAgain,
        "life.shrink" => Shrink,
        "life.clear-outside" => ClearOutside,

        "life.zoom" => Zoom(ZoomStep),
        "life.fit" => Fit,
        "life.follow" => ToggleFollow,
        "life.full-screen" => ToggleFullScreen,

        /// The worker reads the rule, since only it has the notations.
        "life.rule" => SetRule(String),
        "life.grid" => SetGrid(WantedGrid),
    }
    others {
        Slower,
        Faster,
        /// Move the floating piece if there is one, and else the keyboard's cursor.
        Nudge(Nudge),
        /// Toggle the cell under the keyboard's cursor.
        ToggleCell,
        /// Make the edit that was refused for cutting cells off.
        EditAnyway(Edit),
        RestartWorker,
    }
}

impl Command {
    /// Whether it has nothing to do with the cells.
    pub fn is_about_the_view(&self) -> bool {
        use FieldCommand::{Faster, Fit, SetSpeed, Slower, ToggleFollow, ToggleFullScreen, Zoom};
        let is_browsing =
            matches!(self, Self::Search(_) | Self::SetShelf(_) | Self::CloseCaption | Self::CopyExhibitLink);
        let is_searching = matches!(self, Self::SearchSoups(_) | Self::PauseSearch | Self::ExportSearch);
        is_browsing
            || is_searching
            || matches!(
                self,
                Self::Field(Zoom(_) | Fit | ToggleFollow | ToggleFullScreen | Slower | Faster | SetSpeed(_))
            )
    }

    /// Whether it deals with a lifted selection itself. Any other needs those cells back on the field.
    pub fn takes_lifted_cells(&self) -> bool {
        use FieldCommand::{Aim, PlaceAgain, Rephase, SetGhost, SetPasteMode, ToggleBuilding};
        use FieldCommand::{Cancel, Delete, Lift, Nudge, Place, Redo, Stop, Turn, Undo};
        let builds =
            matches!(self, Self::Field(ToggleBuilding | Rephase(_) | SetPasteMode(_) | SetGhost(_) | Aim | PlaceAgain));
        let reads_them =
            matches!(self, Self::CopySelection | Self::Cut | Self::CopyAgain | Self::Identify | Self::Census);
        reads_them
            || builds
            || matches!(self, Self::Field(Lift | Nudge(_) | Turn(_) | Place | Delete | Cancel | Undo | Redo | Stop))
    }
}

row_commands! {
    /// A saved pattern or a recent field is named by its database key.
    pub enum RowCommand {
        "life.stamp" => Stamp(LibraryItem),
        "life.open-entry" => Open(LibraryItem),
        "life.reopen" => Reopen(String),
        "life.begin-rename" => BeginRename(String),
        "life.forget" => Delete(String),
        "life.use-rule" => UseRule(String),
        "life.delete-rule" => DeleteRule(String),
        /// Point out the objects of this row of a census.
        "life.show-objects" => ShowObjects(usize),
        /// Open this text as the field.
        "life.open-found" => OpenFound(String),
        "life.open-search" => OpenSearch(String),
        "life.delete-search" => DeleteSearch(String),
        /// Draw in this state.
        "life.pen" => Pen(usize),
    }
}

choices! {
    pub enum Tool {
        Draw = "draw",
        Erase = "erase",
        Select = "select",
        Pan = "pan",
        /// A press only asks a cell why it lives or dies.
        Ask = "ask",
    }
}

choices! {
    pub enum ZoomStep {
        In = "in",
        Out = "out",
    }
}

choices! {
    pub enum LessonButton {
        Check = "check",
        Hint = "hint",
        Clear = "clear",
        Back = "back",
        Next = "next",
        Leave = "leave",
    }
}

impl Choice for Symmetry {
    const ALL: &'static [Self] = &[Self::Rotate, Self::FlipAcross, Self::FlipDown];

    fn name(self) -> &'static str {
        match self {
            Self::Rotate => "rotate",
            Self::FlipAcross => "across",
            Self::FlipDown => "down",
        }
    }
}

impl Choice for PasteMode {
    const ALL: &'static [Self] = &[Self::Or, Self::Xor, Self::Copy, Self::And];

    fn name(self) -> &'static str {
        ["or", "xor", "copy", "and"][self as usize]
    }
}

impl Choice for SoupSymmetry {
    const ALL: &'static [Self] = SoupSymmetry::ALL;

    fn name(self) -> &'static str {
        SoupSymmetry::name(self)
    }
}

impl Choice for Format {
    const ALL: &'static [Self] = &Format::ALL;

    fn name(self) -> &'static str {
        Format::name(self)
    }
}

/// A press of an arrow key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nudge {
    pub by: Cell,
    pub with_shift: bool,
}

/// A snake's extra length, if what was typed is one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SnakeLength(pub Option<u32>);

impl Payload for SnakeLength {
    fn read(control: &Control) -> Option<Self> {
        Some(Self(control.value()?.trim().parse().ok().filter(|&extra| extra <= MAX_SNAKE_EXTRA)))
    }
}

/// How many generations ahead the ghost looks, if what was typed is such a number. Nothing is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GhostReach(pub Option<u32>);

impl Payload for GhostReach {
    fn read(control: &Control) -> Option<Self> {
        const MAX_GENERATIONS: u32 = 1_000_000;
        let digits = format!("0{}", control.value()?.trim().trim_start_matches('+').replace(',', ""));
        Some(Self(digits.parse().ok().filter(|&generations| generations <= MAX_GENERATIONS)))
    }
}

/// A row of the library.
#[derive(Clone, Debug, PartialEq)]
pub enum LibraryItem {
    /// An entry or a showpiece, by its address.
    BuiltIn(String),
    /// By its database key.
    Saved(String),
}

impl LibraryItem {
    pub fn named(name: &str) -> Self {
        if name.starts_with(PATTERN_KEY_START) { Self::Saved(name.to_owned()) } else { Self::BuiltIn(name.to_owned()) }
    }
}

impl Payload for LibraryItem {
    fn read(control: &Control) -> Option<Self> {
        control.value().map(Self::named)
    }
}

impl fmt::Display for LibraryItem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::BuiltIn(name) | Self::Saved(name)) = self;
        name.fmt(out)
    }
}
