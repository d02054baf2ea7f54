//! Describes the field and the controls that run it.

use super::connection::ConnectionState;
use super::fate_words;
use super::ids::Id;
use super::playback::FASTEST;
use super::player::Player;
use crate::app::life::canvas::Frame;
use crate::app::life::editing::Tool;
use crate::app::life::problems::errors;
use crate::app::life::rules::grid_in_words;
use crate::app::life::worker::{BuiltInPattern, RuleAppearance};
use crate::app::life::{Context, LifeScreen};
use crate::app::stored::Colouring;
use crate::app::ui::{Language, Text, View, grouped, percent, text};
use crate::life::{Lattice, NAMED_RULES};

impl LifeScreen {
    pub(crate) fn show_field(&self, view: &mut View, context: &Context) {
        let Player { connection, viewpoint, frames, script, .. } = &self.player;
        view.style("data-colouring", self.shown_colouring(context));
        view.flag(Id::Life, "data-slanted", viewpoint.viewport().lattice == Lattice::Hexagonal);
        view.flag(Id::Life, "data-own-colours", script.script.colours().is_some());
        show_legend(&connection.status().rule, &connection.rule, frames.shown(), self.shown_colouring(context), view);
        let grid = grid_in_words(connection.status().topology).filter(|_| !connection.status().is_fitted);
        view.flag(Id::Life, "data-bounded", grid.is_some());
        view.text(Id::GridWords, &grid.unwrap_or_default());
        let is_scene_playing =
            connection.status().built_in == BuiltInPattern::Scene && self.player.playback.is_playing();
        view.show(Id::TapHint, is_scene_playing && self.editor.tool() == Tool::Draw);
        self.player.show_lines(view, [Id::ScriptLines, Id::MajorGrid], context.settings().grid());
        self.show_progress(view, context);
        self.show_playback_bar(view);
        self.show_coordinates(view);
        self.show_why(view);
    }

    pub(crate) fn show_view_panel(&self, view: &mut View) {
        let status = self.player.connection.status();
        view.show(Id::SquaresSwitch, status.lattice != Lattice::Square);
        view.state(Id::Follow, "aria-pressed", self.player.viewpoint.is_following());
        view.plain(Id::Memory, &format!("{} MiB", status.memory));
    }

    fn show_progress(&self, view: &mut View, context: &Context) {
        let (connection, now) = (&self.player.connection, context.now());
        let (study, picture) = (&self.study.job, &self.picture.job);
        let progress =
            study.long_progress(now).or(picture.long_progress(now)).or(self.watchdog.long_progress(connection, now));
        let is_waiting = self.awaits_guide() || study.is_busy() || picture.is_busy();
        view.flag(Id::Life, "data-busy", !connection.is_idle() || !connection.is_running() || is_waiting);
        view.flag(Id::Life, "data-kept", self.is_field_stored());
        let has_failed = connection.state == ConnectionState::Failed;
        view.show(Id::LifeLoading, self.player.frames.shown().is_none() && !has_failed);
        view.show(Id::Saving, self.autosave.is_saving(context));
        view.show(Id::LifeProgress, progress.is_some());
        view.value(Id::LifeProgressBar, percent(progress.unwrap_or(0.0)));
    }

    fn show_playback_bar(&self, view: &mut View) {
        let speed = self.player.playback.describe();
        view.flag(Id::LifePlay, "data-on", self.player.playback.is_playing());
        let can_go_back = self.player.connection.status().can_go_back;
        view.enable(Id::LifeBack, can_go_back || self.step.0 < 0);
        view.enable(Id::LifeStep, can_go_back || self.step.0 > 0);
        for button in [Id::LifeBack, Id::LifeStep] {
            view.attribute(button, "data-step", &if self.step.0 == 1 { String::new() } else { grouped(self.step.0) });
        }
        view.slider(Id::Speed, self.player.playback.speed(), FASTEST);
        view.text(Id::SpeedText, &speed);
        view.label(Id::Speed, "aria-valuetext", &speed);
        let (stop, last) = self.player.connection.status().timeline;
        if self.overlay.has_time {
            view.enable(Id::LifeTimeline, last > 0);
            view.attribute(Id::LifeTimeline, "max", &last.to_string());
            // While the worker catches up with a drag, the thumb stays where the user has it.
            if self.player.connection.is_idle() || self.player.playback.is_playing() {
                view.value(Id::LifeTimeline, stop);
            }
        }
        let Some(frame) = self.player.frames.shown() else { return };
        for (id, number) in [(Id::Generation, &frame.generation), (Id::Population, &frame.population)] {
            view.plain(id, &grouped(number));
            view.attribute(id, "title", number);
        }
    }

    fn show_coordinates(&self, view: &mut View) {
        let place = self.cursor.cell().map(|(x, y)| format!("x {}  y {}", grouped(x), grouped(y)));
        let zoom = self.player.viewpoint.camera().zoom();
        let scale = match (1.0 / zoom).log2().round() as i32 {
            ..=0 => format!("{}:1", zoom.round() as u32),
            level @ 1..=12 => format!("1:{}", 1 << level),
            level => format!("1:2^{level}"),
        };
        view.show(Id::Coordinates, place.is_some());
        view.plain(Id::Coordinates, &format!("{}  {scale}", place.unwrap_or_default()));
    }
}

/// Shows the rule by name and in words, and the colour key. The canonical `rule` is empty until the worker's first
/// status.
fn show_legend(rule: &str, appearance: &RuleAppearance, frame: Option<&Frame>, colouring: Colouring, view: &mut View) {
    let name = match NAMED_RULES.iter().find(|(_, notation)| *notation == rule) {
        Some(("Life", _)) => text!("Conway's Life", "コンウェイのライフ"),
        Some((name, _)) => Text::pair([name, errors::rule_name(name, Language::Japanese)]),
        None => Text::plain(appearance.name.as_deref().unwrap_or(rule)),
    };
    view.text(Id::RuleName, &name);
    view.text(Id::RuleWords, &in_words(rule).unwrap_or(Text::plain(if appearance.name.is_some() { rule } else { "" })));
    view.show(Id::Palette, !appearance.swatches.is_empty());
    view.flag(Id::Life, "data-states", frame.is_some_and(|frame| !frame.colours.is_empty()));
    // One colour needs no key.
    let shown = match frame.map(|frame| frame.layout) {
        Some(layout) if layout.window.level > 0 => "density",
        _ if colouring == Colouring::Age => "ages",
        Some(layout) if !layout.shows_fates() => "",
        _ if colouring.shows_fates() => "fates",
        _ => "",
    };
    view.attribute(Id::Key, "data-shows", shown);
}

/// Describes a rule that only counts the eight neighbours. A rule with B0 is left out, since it is not shown as
/// written.
fn in_words(rule: &str) -> Option<Text> {
    let (birth, survival) = rule.strip_prefix('B').filter(|rest| !rest.starts_with('0'))?.split_once("/S")?;
    if !birth.bytes().chain(survival.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let list = |digits: &str| fate_words::list(digits.bytes().map(|digit| u32::from(digit & 15)));
    let ([born, born_in_japanese], [stays, stays_in_japanese]) = (list(birth), list(survival));
    let birth = match birth {
        "" => text!("None is born,", "誕生なし、"),
        "1" => text!("Born with 1 neighbour,", "隣が1個で誕生、"),
        _ => text!("Born with {born} neighbours,", "隣が{born_in_japanese}個で誕生、"),
    };
    Some(birth.then(&match survival.len() {
        0 => text!("never survives", "生存なし"),
        9 => text!("never dies", "死なない"),
        _ => text!("survives with {stays}", "{stays_in_japanese}個で生存"),
    }))
}
