//! The Life screen's state, and its conversation with the worker.

use super::camera::Camera;
use super::files::Link;
use super::kept::{FIELD_KEY, Kept};
use super::paint::Style;
use super::playback::{INTRO_MS, Playback};
use super::pointing::{Gesture, Tool};
use super::protocol::{
    Aim, Cell, Detail, Finding, Frame, Landing, Look, Problem, Purpose, Reply, Request, Source, Status,
};
use super::shelf::Shelf;
use super::words;
use crate::app::context::Context;
use crate::app::event::{Effect, Point, Viewport};
use crate::app::surface::{Button, Thumbnail};
use crate::app::text::text;
use crate::life::{Info, Rect};

/// While it runs, the field is kept this often, or less if keeping it is slow.
const KEEP_INTERVAL_MS: f64 = 3000.0;
const GRAPH_POINTS: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// Life has not been shown yet.
    #[default]
    Unopened,
    ReadingRecords,
    /// Waiting to know the canvas's size.
    ReadyToStart,
    /// The worker is reading the first field.
    Starting,
    Running,
    /// The worker will not start.
    Failed,
}

/// A piece that the worker holds, shown where it would land.
#[derive(Clone, Copy, Debug)]
pub struct Floating {
    pub area: Rect,
    /// Where it is being moved from.
    pub from: Option<Rect>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Intro {
    #[default]
    Over,
    /// The starting cells are shown as all being born, until a second after the first frame.
    Until(f64),
}

/// The Life screen.
#[derive(Default)]
pub struct LifeScreen {
    pub(in crate::app) shelf: Shelf,
    pub(super) stage: Stage,
    pub(super) status: Status,
    pub(super) info: Info,
    pub(super) playback: Playback,
    pub(super) intro: Intro,
    pub(super) viewport: Viewport,
    pub(super) camera: Camera,
    pub(super) aim: Aim,
    /// Whether the view is still as Fit left it, so that it should be fitted again when the canvas changes.
    pub(super) is_framed: bool,
    /// The point to zoom about, and the doublings still to ease through.
    pub(super) zooming: Option<(Point, f64)>,
    pub(super) tool: Tool,
    pub(super) gesture: Gesture,
    pub(super) selection: Option<Rect>,
    pub(super) floating: Option<Floating>,
    pub(super) cursor: Option<Cell>,
    pub(super) hover: Option<Cell>,
    pub(super) frame: Option<Box<Frame>>,
    pub(super) populations: Vec<f64>,
    pub(super) finding: Option<(Finding, Vec<Thumbnail>)>,
    pub(super) thumbnails: Option<Vec<Thumbnail>>,
    pub(super) form: super::actions::Form,
    pub(super) link: Link,
    /// When the work in progress began.
    pub(super) busy_since: f64,
    sent: u32,
    /// What the latest frame was asked to show, and of which revision.
    asked: Option<(Look, u32)>,
    is_frame_due: bool,
    arrived: Option<Box<Frame>>,
    is_unpainted: bool,
    keeping: Keeping,
    deaths: u32,
}

#[derive(Default)]
struct Keeping {
    /// The revision, view and play state that were last kept.
    kept: Option<(u32, Camera, bool)>,
    /// When the request that is still out was sent.
    since: Option<f64>,
    not_before: f64,
    has_alarm: bool,
    has_failed: bool,
}

impl LifeScreen {
    pub(super) fn send(&mut self, request: Request, context: &mut Context) {
        if matches!(self.stage, Stage::Starting | Stage::Running) {
            self.busy_since = if self.is_idle() { context.clock.now } else { self.busy_since };
            self.sent = self.sent.wrapping_add(1);
            context.request(Effect::Life(request));
        }
    }

    /// Whether the worker has done all that it was asked.
    pub(super) fn is_idle(&self) -> bool {
        self.status.handled == self.sent && self.status.progress.is_none()
    }

    fn look(&self, context: &Context) -> Look {
        let detail = match context.settings.get("colouring") {
            "plain" => Detail::Plain,
            "age" => Detail::Age,
            _ => Detail::Next,
        };
        let piece_at = self.floating.map(|floating| (floating.area.left, floating.area.top));
        Look { camera: self.camera, viewport: self.viewport, aim: self.aim, detail, piece_at }
    }

    fn is_stale(&self, context: &Context) -> bool {
        self.stage == Stage::Running
            && self.viewport.width > 0
            && self.asked != Some((self.look(context), self.status.revision))
    }

    /// Asks for a new frame although the view and the field are the same.
    pub(super) fn redraw(&mut self) {
        self.asked = None;
    }

    pub(in crate::app) fn wants_frame(&self, context: &Context) -> bool {
        let can_ask = !self.is_frame_due && (self.is_stale(context) || self.zooming.is_some());
        self.stage == Stage::Running && (self.playback.is_playing || self.arrived.is_some() || can_ask)
    }

    /// The frame to paint, if it has not been painted yet.
    pub(in crate::app) fn take_picture(&mut self, context: &Context) -> Option<(&Frame, Style)> {
        let style = Style {
            colouring: context.settings.get("colouring"),
            has_grid: context.settings.is_on("grid"),
            is_intro: self.intro != Intro::Over,
        };
        self.frame.as_deref().filter(|_| std::mem::take(&mut self.is_unpainted)).map(|frame| (frame, style))
    }

    pub(in crate::app) fn tick(&mut self, context: &mut Context) {
        let now = context.clock.now;
        if let Some(frame) = self.arrived.take() {
            self.show_frame(frame, context);
        }
        if matches!(self.intro, Intro::Until(end) if now >= end) {
            self.end_intro();
        }
        if !self.is_frame_due {
            self.ease_zoom(context);
            if self.is_stale(context) {
                let look = self.look(context);
                (self.asked, self.is_frame_due) = (Some((look, self.status.revision)), true);
                context.request(Effect::Life(Request::Draw(look)));
            }
        }
        // A step waits until the last one's frame has been asked for, so that none is skipped.
        let is_shown = self.asked.is_some_and(|(_, revision)| revision == self.status.revision);
        let can_step = self.is_idle() && is_shown && self.intro == Intro::Over && !self.gesture.is_drawing();
        if let Some(exponent) = can_step.then(|| self.playback.next_step(now)).flatten() {
            self.send(Request::Step(exponent), context);
        }
    }

    pub(super) fn end_intro(&mut self) {
        self.is_unpainted |= std::mem::take(&mut self.intro) != Intro::Over;
    }

    fn show_frame(&mut self, frame: Box<Frame>, context: &mut Context) {
        let now = context.clock.now;
        if self.intro == Intro::Until(f64::INFINITY) {
            self.intro = Intro::Until(now + INTRO_MS);
            self.playback.start(now + INTRO_MS + 100.0);
        }
        let order = |frame: &Frame| (frame.generation.len(), frame.generation.clone());
        let before = self.frame.as_deref().map(order);
        if before.as_ref() != Some(&order(&frame)) && self.playback.watch(frame.brightness, now) {
            context.tell(
                text!("Slowed down, because the field is flashing.", "画面が点滅しているため、速度を落としました。"),
                None,
            );
        }
        match before.map(|before| before.cmp(&order(&frame))) {
            Some(std::cmp::Ordering::Less) => {
                _ = self.populations.drain(..self.populations.len().saturating_sub(GRAPH_POINTS - 1))
            }
            Some(std::cmp::Ordering::Equal) => _ = self.populations.pop(),
            _ => self.populations.clear(),
        }
        self.populations.push(
            frame.population.bytes().fold(0.0, |sum: f64, digit| (sum * 10.0 + f64::from(digit & 15)).min(f64::MAX)),
        );
        (self.frame, self.is_unpainted, self.deaths) = (Some(frame), true, 0);
    }

    pub(in crate::app) fn resize(&mut self, viewport: Viewport, context: &mut Context) {
        if viewport.width == 0 || viewport.height == 0 || viewport == self.viewport {
            return;
        }
        self.viewport = viewport;
        // Opening the side panel should not change the world, only the view of it.
        if context.panel.is_none() {
            let (columns, rows) = viewport.torus();
            self.send(Request::Fit(columns, rows), context);
        }
        if self.is_framed {
            self.fit();
        }
    }

    pub(super) fn fit(&mut self) {
        (self.aim, self.is_framed, self.zooming) =
            (if self.aim == Aim::Follow { Aim::Follow } else { Aim::Fit }, true, None);
        self.redraw();
    }

    pub(in crate::app) fn follow_settings(&mut self, context: &mut Context) {
        let automatic = if context.environment.is_phone { 256 } else { 1024 };
        self.send(Request::Budget(context.settings.get("budget").parse().unwrap_or(automatic)), context);
        self.is_unpainted = true;
    }

    pub(in crate::app) fn receive_records(&mut self, records: &[(String, Vec<u8>)], context: &mut Context) {
        if self.stage == Stage::ReadingRecords {
            self.shelf.read(records, context);
            self.stage = Stage::ReadyToStart;
        }
    }

    /// After every event: moves the start along, and keeps the field when it has changed.
    pub(in crate::app) fn keep_up(&mut self, context: &mut Context) {
        match self.stage {
            Stage::Unopened => {
                self.stage = Stage::ReadingRecords;
                context.request(Effect::ReadRecords);
            }
            Stage::ReadyToStart if self.viewport.width > 0 => self.start(context),
            Stage::Running => {
                self.open_waiting(context);
                self.keep_field(context);
                if context.has_panel("library") && self.thumbnails.is_none() {
                    self.thumbnails = Some(Vec::new());
                    self.send(Request::Thumbnails, context);
                }
            }
            _ => {}
        }
    }

    fn start(&mut self, context: &mut Context) {
        let (columns, rows) = self.viewport.torus();
        (self.stage, self.status, self.sent, self.asked, self.is_frame_due) =
            (Stage::Starting, Status::default(), 0, None, false);
        self.follow_settings(context);
        self.send(Request::Fit(columns, rows), context);
        let may_play = !context.environment.reduced_motion && self.deaths == 0;
        let request = if let Some(kept) = self.shelf.field.as_deref().and_then(|bytes| Kept::decode(bytes).ok()) {
            (self.camera, self.playback.is_playing) = (kept.camera, kept.is_playing && may_play);
            if kept.is_fitted {
                self.fit();
            }
            Request::Open(Source::Bytes(kept.pattern), Landing::First { is_fitted: kept.is_fitted })
        } else {
            self.intro = if may_play { Intro::Until(f64::INFINITY) } else { Intro::Over };
            self.fit();
            Request::Open(Source::OpeningScene, Landing::First { is_fitted: true })
        };
        self.send(request, context);
    }

    fn keep_field(&mut self, context: &mut Context) {
        let (now, state) = (context.clock.now, (self.status.revision, self.camera, self.playback.is_playing));
        if self.keeping.kept == Some(state)
            || self.keeping.since.is_some()
            || self.aim == Aim::Fit
            || self.gesture.is_drawing()
        {
            return;
        }
        // Copying a large field would hold up a long jump, the user's Cancel, or the frame that shows where it stopped.
        if !state.2 && (self.status.progress.is_some() || self.is_frame_due || self.is_stale(context)) {
            return;
        }
        let is_finished_change =
            self.is_idle() && !state.2 && self.keeping.kept.is_none_or(|kept| (kept.0, kept.2) != (state.0, state.2));
        if is_finished_change || now >= self.keeping.not_before {
            (self.keeping.kept, self.keeping.since, self.keeping.has_alarm) = (Some(state), Some(now), false);
            let purpose = Purpose::Keep {
                key: FIELD_KEY.to_owned(),
                name: String::new(),
                camera: self.camera,
                is_playing: state.2,
            };
            self.send(Request::Export(None, purpose), context);
        } else if !std::mem::replace(&mut self.keeping.has_alarm, true) {
            context.request(Effect::WakeAfter((self.keeping.not_before - now) as u32 + 50));
        }
    }

    pub(super) fn field_kept(&mut self, record: Option<Vec<u8>>, context: &mut Context) {
        let took = context.clock.now - self.keeping.since.take().unwrap_or(context.clock.now);
        self.keeping.not_before = context.clock.now + KEEP_INTERVAL_MS.max(10.0 * took);
        if !std::mem::replace(&mut self.keeping.has_failed, record.is_none()) && record.is_none() {
            context.warn(text!(
                "The field is too large to be kept over a reload.",
                "盤面が大きすぎるため、再読み込み後には復元できません。"
            ));
        }
        if let Some(record) = record {
            self.shelf.field = Some(record.clone());
            context.request(Effect::WriteRecord(FIELD_KEY.to_owned(), Some(record)));
        }
    }

    pub(in crate::app) fn restart_worker(&mut self, context: &mut Context) {
        self.deaths += 1;
        (self.playback.is_playing, self.intro, self.floating, self.keeping) =
            (false, Intro::Over, None, Keeping::default());
        self.thumbnails.take_if(|thumbnails| thumbnails.is_empty());
        if self.deaths < 3 {
            self.stage = Stage::ReadyToStart;
            context.warn(text!(
                "Life's engine stopped, and was restarted from the last good state.",
                "ライフのエンジンが停止したため、最後の正常な状態から再開しました。"
            ));
        } else {
            (self.stage, self.deaths) = (Stage::Failed, 0);
            context.warn(text!(
                "Life's engine could not be started. Check the connection, or reload the page.",
                "ライフのエンジンを起動できませんでした。接続を確認するか、再読み込みしてください。"
            ));
            context
                .notice
                .iter_mut()
                .for_each(|notice| notice.button = Some(Button::new(text!("Try again", "再試行"), "life.retry", "")));
        }
    }

    pub(in crate::app) fn receive(&mut self, reply: Reply, context: &mut Context) {
        match reply {
            Reply::Status(status) => {
                if self.is_framed && status.grid != self.status.grid {
                    self.fit();
                }
                self.status = status;
            }
            Reply::Frame(frame) => self.receive_frame(frame, context),
            Reply::Info(info) => self.info = info,
            Reply::Opened(landing, notes) => {
                self.stage = Stage::Running;
                self.opened(landing, &notes, context);
            }
            Reply::Holding(width, height, notes) => self.hold(width, height, &notes, context),
            Reply::Selected(area) => self.selection = area,
            Reply::Exported(purpose, result) => self.exported(purpose, result, context),
            Reply::Found(finding, thumbnails) => {
                context.announcement = words::finding(&finding).0;
                self.finding = Some((finding, thumbnails));
            }
            Reply::Thumbnails(thumbnails) => self.thumbnails = Some(thumbnails),
            Reply::Problem(problem) => {
                if let Problem::NotOpened(Landing::First { .. }, _) = problem {
                    // The next thing kept would overwrite it.
                    self.stage = self.shelf.field.take().map_or(Stage::Failed, |field| {
                        Shelf::set_aside(FIELD_KEY, field, context);
                        Stage::Starting
                    });
                    self.fit();
                    self.send(Request::Open(Source::OpeningScene, Landing::First { is_fitted: true }), context);
                }
                self.playback.is_playing &= !matches!(problem, Problem::Stopped(_));
                self.link.camera = None;
                context.warn(words::problem(&problem));
            }
        }
    }

    fn receive_frame(&mut self, frame: Box<Frame>, context: &Context) {
        self.is_frame_due = false;
        // The worker's aim counts only if the user has not taken the camera since.
        let look = self.look(context);
        if let Some((asked, _)) = self
            .asked
            .as_mut()
            .filter(|(asked, _)| asked.aim != Aim::Stay && asked.aim == look.aim && asked.camera == look.camera)
        {
            self.aim = if self.aim == Aim::Fit && asked.viewport == look.viewport { Aim::Stay } else { self.aim };
            (self.camera, asked.camera, asked.aim) = (frame.camera, frame.camera, self.aim);
        }
        self.arrived = Some(frame);
    }
}
