//! What the Life screen's controls do.

use strum::EnumString;

use super::pointing::Tool;
use super::protocol::{Aim, Analysis, Edit, Landing, Purpose, Request, Source, Travel};
use super::screen::{LifeScreen, Stage};
use crate::app::context::Context;
use crate::app::event::Effect;
use crate::app::text::text;
use crate::life::Format;
use crate::life::library::MAX_SNAKE_EXTRA;

/// Named in the page as `data-do="life.…"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    Play,
    Step,
    Back,
    Reset,
    Undo,
    Redo,
    Seek,
    GoTo,
    Speed,
    Stop,
    Retry,

    Tool,
    Clear,
    Fill,
    Density,
    SelectAll,
    Move,
    Cut,
    CopySelection,
    Paste,
    Delete,
    Turn,
    Place,
    Cancel,
    OpenPaste,

    Zoom,
    Fit,
    Follow,
    FullScreen,

    Rule,
    Grid,
    Identify,
    Census,
    Settle,

    Search,
    Category,
    Stamp,
    OpenEntry,
    Snake,
    OpeningScene,
    Save,
    BeginRename,
    Rename,
    Forget,
    Unforget,

    ChooseFile,
    OpenText,
    Format,
    Copy,
    Download,
    Picture,
    Share,
}

/// What the panels' controls are set to.
pub struct Form {
    pub density: u8,
    pub search: String,
    /// An index into the categories, or one past them for the user's own patterns.
    pub category: Option<usize>,
    pub format: Format,
    pub renaming: String,
    /// Whether the floating piece came from pasted text, which can be opened as a field instead.
    pub is_pasted: bool,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            density: 35,
            search: String::new(),
            category: None,
            format: Format::Rle,
            renaming: String::new(),
            is_pasted: false,
        }
    }
}

impl LifeScreen {
    pub(in crate::app) fn act(&mut self, action: Action, value: &str, context: &mut Context) {
        let number = value.trim().parse::<u32>().ok();
        let format = Format::from_name(value).unwrap_or(self.form.format);
        match action {
            Action::Play if self.is_playing() => self.pause(context),
            Action::Play => {
                self.send(Request::Mark, context);
                self.playback.start(context.clock.now);
            }
            Action::Step => {
                self.halt();
                self.send(Request::Mark, context);
                self.send(Request::Step(0), context);
            }
            Action::Undo if self.floating.is_some() => self.floating = None,
            Action::Undo => self.travel(Travel::Undo, context),
            Action::Redo => self.travel(Travel::Redo, context),
            Action::Back => self.travel(Travel::Back, context),
            Action::Reset => self.travel(Travel::Reset, context),
            Action::Seek => self.travel(Travel::Seek(number.unwrap_or(0)), context),
            Action::GoTo => self.travel(Travel::Generation(value.to_owned()), context),
            Action::Speed => self.playback.set_speed(number.unwrap_or(0) as usize, context.clock.now),
            Action::Stop => self.pause(context),
            Action::Retry if self.stage == Stage::Failed => self.stage = Stage::ReadyToStart,
            Action::Retry => {}

            Action::Tool => {
                (self.tool, self.floating) = (value.parse().unwrap_or_default(), None);
                self.selection.take_if(|_| matches!(self.tool, Tool::Draw | Tool::Erase));
            }
            Action::Clear => {
                self.halt();
                (self.selection, self.floating, self.finding) = (None, None, None);
                self.edit(Edit::Clear, context);
            }
            Action::Fill => {
                let visible = if self.status.is_fitted { self.status.grid } else { self.camera.visible(self.viewport) };
                self.edit(Edit::Fill(self.selection.unwrap_or(visible), self.form.density, context.random()), context);
            }
            Action::Density => self.form.density = number.unwrap_or(35).min(100) as u8,
            Action::SelectAll => {
                (self.tool, self.floating) = (Tool::Select, None);
                self.send(Request::SelectAll, context);
            }
            Action::Move | Action::Cut | Action::CopySelection | Action::Delete => {
                self.act_on_selection(action, context)
            }
            Action::Paste => context.request(Effect::Paste),
            Action::Turn => self.turn(value, context),
            Action::Place => self.place(context),
            Action::Cancel if self.floating.take().is_some() => {}
            Action::Cancel => (self.selection, self.cursor) = (None, None),
            Action::OpenPaste => self.open(Source::Attachment, Landing::Field, context),

            Action::Zoom => self.zoom(None, if value == "in" { 1.0 } else { -1.0 }),
            Action::Fit => self.fit(),
            Action::Follow => self.aim = if self.aim == Aim::Follow { Aim::Stay } else { Aim::Follow },
            Action::FullScreen => context.request(Effect::ToggleFullScreen),

            Action::Rule if value.trim().is_empty() => {}
            Action::Rule => self.edit(Edit::Rule(value.to_owned()), context),
            Action::Grid => self.edit(Edit::Grid(grid_suffix(value)), context),
            Action::Identify => self.analyse(Analysis::Identify, context),
            Action::Census => self.analyse(Analysis::Census, context),
            Action::Settle => self.analyse(Analysis::Settle, context),

            Action::Search => self.form.search = value.trim().to_ascii_lowercase(),
            Action::Category => self.form.category = number.map(|number| number as usize),
            Action::Stamp | Action::OpenEntry => self.take_from_library(value, action == Action::Stamp, context),
            Action::Snake => match number.filter(|&extra| extra <= MAX_SNAKE_EXTRA) {
                Some(extra) => self.stamp(Source::Snake(extra), context),
                None => context.warn(text!(
                    "The snake's extra length is a whole number from 0 to 100,000.",
                    "ヘビの追加の長さは0から100,000までの整数です。"
                )),
            },
            Action::OpeningScene => self.open(Source::OpeningScene, Landing::FittedField, context),
            Action::Save | Action::BeginRename | Action::Rename | Action::Forget | Action::Unforget => {
                self.act_on_shelf(action, value, context)
            }

            Action::ChooseFile => context.request(Effect::ChooseFile("pattern-file")),
            Action::OpenText => self.open(Source::Bytes(value.as_bytes().to_vec().into()), Landing::Field, context),
            Action::Format => self.form.format = format,
            Action::Copy => self.send(Request::Export(None, Purpose::Copy(format)), context),
            Action::Download => self.send(Request::Export(None, Purpose::Download(format)), context),
            Action::Picture => context.request(Effect::DownloadPicture),
            Action::Share => self.send(Request::Export(None, Purpose::Link(self.camera)), context),
        }
    }

    /// Whether the field runs, or is about to after its opening.
    pub(super) fn is_playing(&self) -> bool {
        self.playback.is_playing || self.intro != Default::default()
    }

    /// Stops asking for steps.
    pub(super) fn halt(&mut self) {
        self.playback.is_playing = false;
        self.end_intro();
    }

    pub(in crate::app) fn pause(&mut self, context: &mut Context) {
        self.halt();
        self.send(Request::Stop, context);
    }

    fn travel(&mut self, travel: Travel, context: &mut Context) {
        self.halt();
        self.playback.restart_leaps();
        (self.floating, context.notice) = (None, None);
        self.send(Request::Travel(travel), context);
    }

    pub(super) fn edit(&mut self, edit: Edit, context: &mut Context) {
        self.end_intro();
        context.notice = None;
        self.send(Request::Edit(edit), context);
    }

    fn analyse(&mut self, analysis: Analysis, context: &mut Context) {
        self.pause(context);
        (self.finding, context.panel) = (None, Some("study".to_owned()));
        self.send(Request::Analyse(self.selection.filter(|_| analysis != Analysis::Settle), analysis), context);
    }
}

/// From the grid form's shape, width, height and shift, one to a line. `None` is the torus that follows the canvas.
fn grid_suffix(form: &str) -> Option<String> {
    let mut fields = form.split('\n').map(str::trim);
    let [shape, width, height, shift] = [(); 4].map(|()| fields.next().unwrap_or(""));
    let shift =
        shift.parse::<i64>().ok().filter(|&shift| shift != 0).map_or(String::new(), |shift| format!("{shift:+}"));
    Some(match shape {
        "fitted" => return None,
        "plane" => format!("P{width},{height}"),
        "torus" => format!("T{width}{shift},{height}"),
        "tube" => format!("T0,{height}"),
        "klein" => format!("K{width}*,{height}"),
        "cross" => format!("C{width},{height}"),
        "sphere" => format!("S{width}"),
        _ => "P0,0".to_owned(),
    })
}
