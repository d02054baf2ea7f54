//! The Life screen's state, and its conversation with the worker.

use super::autosave::Keeping;
use super::camera::Camera;
use super::files::Link;
use super::kept::{FIELD_KEY, Kept};
use super::playback::Playback;
use super::pointing::{Gesture, Tool};
use super::protocol::{Aim, Cell, Finding, Frame, Landing, Look, Problem, Reply, Request, Source, Status};
use super::shelf::Shelf;
use super::words;
use crate::app::context::Context;
use crate::app::event::{Effect, Point, Viewport};
use crate::app::surface::{Button, Thumbnail};
use crate::app::text::text;
use crate::life::{Info, Rect, Settled};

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
    pub(super) asked: Option<(Look, u32)>,
    pub(super) is_frame_due: bool,
    pub(super) arrived: Option<Box<Frame>>,
    pub(super) is_unpainted: bool,
    pub(super) keeping: Keeping,
    pub(super) deaths: u32,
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

    /// After every event while it is shown: moves the start along, and asks for what is waiting.
    pub(in crate::app) fn keep_up(&mut self, context: &mut Context) {
        match self.stage {
            Stage::Unopened => {
                self.stage = Stage::ReadingRecords;
                context.request(Effect::ReadRecords);
            }
            Stage::ReadyToStart if self.viewport.width > 0 => self.start(context),
            Stage::Running => {
                self.open_waiting(context);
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
                if self.is_framed && matches!(finding, Finding::Settled(Settled::After { .. })) {
                    self.fit();
                }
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
}
