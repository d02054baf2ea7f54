//! Describes the Life screen around its canvas.

use super::autosave::Autosave;
use super::commission::Commission;
use super::connection::{Connection, Stage};
use super::context::Context;
use super::cursor::Cursor;
use super::editor::Editor;
use super::exports::Exports;
use super::filling::Filling;
use super::frames::Frames;
use super::gestures::Gestures;
use super::graph::Graph;
use super::ids::Id;
use super::library::Library;
use super::playback::{FASTEST, Playback};
use super::rule_files::RuleFiles;
use super::script::Scripting;
use super::shape::{EdgePair, Shape};
use super::viewpoint::Viewpoint;
use super::{legend, selection_view, words};
use crate::app::surround::Tab;
use crate::app::ui::choice::Choice;
use crate::app::ui::surface::View;
use crate::app::ui::text::{grouped, percent};
use crate::life::{Lattice, NAMED_RULES, Rect};

/// The size that the shape form offers for a side that has none.
const DEFAULT_SIDE: i64 = 100;

/// The screen's owners, to be read.
pub struct LifeView<'a> {
    pub connection: &'a Connection,
    pub viewpoint: &'a Viewpoint,
    pub frames: &'a Frames,
    pub playback: &'a Playback,
    pub editor: &'a Editor,
    pub filling: &'a Filling,
    pub scripting: &'a Scripting,
    pub gestures: &'a Gestures,
    pub cursor: &'a Cursor,
    pub autosave: &'a Autosave,
    pub library: &'a Library,
    pub commissions: [&'a Commission; 2],
    pub graph: &'a Graph,
    pub exports: &'a Exports,
    pub rule_files: &'a RuleFiles,
    /// Whether an answer of the guide's is awaited.
    pub is_consulting: bool,
}

impl LifeView<'_> {
    pub fn show(&self, view: &mut View, context: &Context) {
        view.style("data-colouring", context.settings().colouring());
        view.state(Id::LifeMore, "aria-expanded", context.panel().is_some());
        self.show_work(view, context);
        legend::show(&self.connection.status().rule, self.connection.rule(), self.frames.shown(), view);
        view.flag(Id::Life, "data-slanted", self.viewpoint.viewport().lattice == Lattice::Hexagonal);
        view.show(Id::SquaresSwitch, self.connection.status().lattice != Lattice::Square);
        view.flag(Id::Life, "data-own-colours", self.scripting.has_colours());
        self.show_bar(view);
        self.show_editing(view);
        self.show_coordinates(view);
        match context.panel() {
            Some(Tab::Library) => self.library.show(self.autosave, context.environment().locale, view),
            Some(Tab::File) => {
                self.exports.show(self.connection.info(), self.connection.status().revision, view);
                view.show(Id::ScriptBox, self.scripting.has_script());
                let notes = [self.scripting.warning(), self.scripting.note()].map(Option::unwrap_or_default);
                view.text(Id::ScriptNote, &notes[0].clone().then(&notes[1]));
                view.flag(Id::PictureSubject, "data-on", self.editor.subject().is_some());
            }
            Some(Tab::Rule) => self.show_rule_panel(view),
            Some(Tab::Study) => self.show_study_panel(view),
            Some(Tab::View) => {
                view.state(Id::Follow, "aria-pressed", self.viewpoint.is_following());
                view.plain(Id::Memory, &format!("{} MiB", self.connection.status().memory));
            }
            _ => {}
        }
    }

    fn show_work(&self, view: &mut View, context: &Context) {
        let connection = self.connection;
        let now = context.now();
        let progress =
            self.commissions.iter().find_map(|work| work.long_progress(now)).or(connection.long_progress(now));
        let is_waiting = self.is_consulting || self.commissions.iter().any(|work| work.is_busy());
        view.flag(Id::Life, "data-busy", !connection.is_idle() || !connection.is_running() || is_waiting);
        view.flag(Id::Life, "data-kept", self.autosave.has_kept(connection.status().revision));
        view.show(Id::LifeLoading, self.frames.shown().is_none() && connection.stage() != Stage::Failed);
        view.show(Id::Saving, self.autosave.is_saving(context));
        view.show(Id::LifeProgress, progress.is_some());
        view.value(Id::LifeProgressBar, percent(progress.unwrap_or(0.0)));
    }

    fn show_bar(&self, view: &mut View) {
        let speed = self.playback.describe();
        view.flag(Id::LifePlay, "data-on", self.playback.is_playing());
        view.enable(Id::LifeBack, self.connection.status().can_go_back);
        view.slider(Id::Speed, self.playback.speed(), FASTEST);
        view.text(Id::SpeedText, &speed);
        view.label(Id::Speed, "aria-valuetext", &speed);
        let Some(frame) = self.frames.shown() else { return };
        for (id, number) in [(Id::Generation, &frame.generation), (Id::Population, &frame.population)] {
            view.plain(id, &grouped(number));
            view.attribute(id, "title", number);
        }
    }

    fn show_editing(&self, view: &mut View) {
        let status = self.connection.status();
        let tool = self.editor.tool();
        let piece = self.editor.piece();
        let selection = self.editor.selection();
        view.enable(Id::LifeUndo, status.can_undo || piece.is_some());
        view.enable(Id::LifeRedo, status.can_redo);
        view.chosen(Id::Strip, tool.name());
        view.attribute(Id::Field, "data-tool", if piece.is_some() { "place" } else { tool.name() });

        let cursor = if piece.is_none() { self.cursor.keyboard() } else { None };
        let frame = self.frames.shown();
        self.viewpoint.show_box(view, Id::SelectionBox, piece.map(|(area, _)| area).or(selection), frame);
        self.viewpoint.show_box(view, Id::CursorBox, cursor.map(|cell| Rect::spanning(cell, cell)), frame);

        selection_view::show_bars(self.editor, self.gestures.is_pressed(), view);
        selection_view::show_measurements(self.editor, frame, view);
    }

    fn show_coordinates(&self, view: &mut View) {
        let place = self.cursor.cell().map(|(x, y)| format!("x {}  y {}", grouped(x), grouped(y)));
        let zoom = self.viewpoint.camera().zoom();
        let scale = match (1.0 / zoom as f32).log2().round() as i32 {
            ..=0 => format!("{}:1", zoom.round() as u32),
            level @ 1..=12 => format!("1:{}", 1 << level),
            level => format!("1:2^{level}"),
        };
        view.show(Id::Coordinates, place.is_some());
        view.plain(Id::Coordinates, &format!("{}  {scale}", place.unwrap_or_default()));
    }

    fn show_rule_panel(&self, view: &mut View) {
        let status = self.connection.status();
        let whole_rule = format!("{}{}", status.rule, status.topology);
        view.plain(Id::CurrentRule, &whole_rule);
        view.value(Id::RuleText, if status.is_fitted { &status.rule } else { &whole_rule });
        let language = view.language();
        let named: Vec<_> = NAMED_RULES.iter().map(|&(name, rule)| (words::rule_name(name, language), rule)).collect();
        view.options(Id::NamedRules, &named);
        view.chosen(Id::RuleMenu, &status.rule);
        self.rule_files.show(view);
        self.filling.show(view);

        let (width, height) = status.topology.size();
        let (is_sides, shift) = status.topology.special_seam();
        let shape = if status.is_fitted { Shape::Fitted } else { Shape::of(status.topology) };
        view.value(Id::GridShape, shape.name());
        view.value(Id::GridEdges, if is_sides { EdgePair::Sides } else { EdgePair::TopAndBottom }.name());
        view.value(Id::GridShift, shift);
        for (id, side) in [(Id::GridWidth, width), (Id::GridHeight, height)] {
            view.value(id, if side == 0 && shape != Shape::Plane { DEFAULT_SIDE } else { side });
        }
    }

    fn show_study_panel(&self, view: &mut View) {
        let (stop, last) = self.connection.status().timeline;
        view.attribute(Id::LifeTimeline, "max", &last.to_string());
        // While the worker catches up with a drag, the thumb stays where the user has it.
        if self.connection.is_idle() || self.playback.is_playing() {
            view.value(Id::LifeTimeline, stop);
        }
        view.show(Id::StudySelection, self.editor.subject().is_some());
        self.graph.show(view);
    }
}
