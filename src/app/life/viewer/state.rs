//! A viewer: the Life screen's owners of the view, the frames and the run, and the routing between them.

use super::controls::{Command, Id};
use super::options::Options;
use crate::app::life::camera::{Camera, Viewport};
use crate::app::life::command::ZoomStep;
use crate::app::life::frames::{Frames, Scene};
use crate::app::life::gestures::{Gesture, Gestures};
use crate::app::life::guide_protocol::{Camerawork, Staging};
use crate::app::life::kept::Shared;
use crate::app::life::paint::{Picture, Style};
use crate::app::life::playback::Playback;
use crate::app::life::protocol::{Jump, Landing, Problem, Reply, Request, Source, Status};
use crate::app::life::script::{PlacedLabel, Script, Scripting};
use crate::app::life::viewpoint::{Outlook, Viewpoint};
use crate::app::life::words;
use crate::app::requests::{Numbered, RequestId};
use crate::app::route;
use crate::app::stored::settings::{Colouring, ScreenName};
use crate::app::ui::input::{Phase, Point, Pointer};
use crate::app::ui::surface::{Surface, View};
use crate::app::ui::text::{Language, Text, grouped, text};
use crate::life::{Error, Rect};

/// In MiB. Many viewers share a worker.
const BUDGET: u32 = 256;
/// Browsers refuse addresses not much longer than this pattern would make.
const MAX_LINKED_BYTES: usize = 300_000;

pub struct Surroundings {
    pub language: Language,
    pub reduced_motion: bool,
    /// The address of Gridplay's own page.
    pub site: String,
}

pub enum Event {
    Command(Command),
    Reply(Numbered<Reply>),
    WorkerDied,
    Resize(Viewport),
    /// Whether any of it is in view.
    Seen(bool),
    /// Whether the reader has taken it in hand, so that the wheel and fingers are its own.
    Used(bool),
    Pointer(Pointer),
    Wheel(Point, f64),
    Tick,
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Ask(Numbered<Request>),
    /// The generation and the population, in decimal.
    Counts(String, String),
    /// The pattern is open and counted.
    Ready,
    /// Every step that was asked for has been taken and counted.
    Stepped,
    Failed(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Opening,
    /// It has yet to be counted.
    Opened,
    Ready,
}

pub struct Viewer {
    surroundings: Surroundings,
    options: Options,
    stage: Stage,
    status: Status,
    comments: Vec<String>,
    /// The pattern, until it has become a link.
    source: Vec<u8>,
    link: Option<String>,
    viewpoint: Viewpoint,
    frames: Frames,
    playback: Playback,
    gestures: Gestures,
    scripting: Scripting,
    /// The first view depends on the canvas, which may come after the pattern.
    is_aimed: bool,
    is_seen: bool,
    is_used: bool,
    /// Whether it has been told to play or not, which overrules `autoplay`.
    is_commanded: bool,
    /// Generations that have been asked for and not yet sent, while any asked-for step has yet to be counted.
    owed: Option<u64>,
    last_id: RequestId,
    unhandled: Option<RequestId>,
    losses: Option<Text>,
    /// Why the run could not go on.
    stoppage: Option<Text>,
    error: Option<Text>,
    effects: Vec<Effect>,
}

impl Viewer {
    /// `source` is the pattern, or why it could not be had.
    pub fn new(source: Result<Vec<u8>, Text>, options: Options, surroundings: Surroundings) -> Self {
        let mut viewer = Self {
            surroundings,
            options,
            stage: Stage::Opening,
            status: Status::default(),
            comments: Vec::new(),
            source: Vec::new(),
            link: None,
            viewpoint: Viewpoint::default(),
            frames: Frames::default(),
            playback: Playback::default(),
            gestures: Gestures::default(),
            scripting: Scripting::default(),
            is_aimed: false,
            is_seen: false,
            is_used: false,
            is_commanded: false,
            owed: None,
            last_id: RequestId::default(),
            unhandled: None,
            losses: None,
            stoppage: None,
            error: None,
            effects: Vec::new(),
        };
        match source {
            Ok(bytes) => {
                viewer.source = if bytes.len() <= MAX_LINKED_BYTES { bytes.clone() } else { Vec::new() };
                viewer.send(Request::Budget(BUDGET));
                viewer.send(Request::Open(Source::Bytes(bytes.into()), Landing::First));
            }
            Err(why) => viewer.fail(why),
        }
        viewer
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Returns whether it had a use for the event; if not, the wheel is the page's.
    pub fn handle(&mut self, event: Event, now: f64) -> bool {
        match event {
            _ if self.error.is_some() => {
                if let Event::Command(Command::Advance(_)) = event {
                    self.effects.push(Effect::Stepped);
                }
                return false;
            }
            Event::Command(command) => self.run(command, now),
            Event::Reply(reply) => self.receive(reply, now),
            Event::WorkerDied => self.fail(text!(
                "Life's engine could not be started, or has stopped. Reload the page.",
                "ライフのエンジンを起動できなかったか、停止しました。再読み込みしてください。"
            )),
            Event::Resize(viewport) => _ = self.viewpoint.resize(viewport),
            Event::Seen(is_seen) => {
                self.is_seen = is_seen;
                self.is_used &= is_seen;
            }
            Event::Used(is_used) => self.is_used = is_used,
            Event::Pointer(pointer) => self.point(pointer, now),
            Event::Wheel(..) if !self.is_used => return false,
            Event::Wheel(at, doublings) => self.viewpoint.zoom_about(at, doublings),
            Event::Tick => self.tick(now),
        }
        self.keep_up(now);
        true
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    pub fn wants_tick(&self) -> bool {
        let can_ask = !self.frames.is_awaiting() && (self.frames.lacks(self.scene()) || self.viewpoint.is_zooming());
        self.is_shown() && (self.playback.is_moving() || self.frames.has_arrival() || can_ask)
    }

    pub fn picture(&self) -> Option<Picture<'_>> {
        let plain = Style { colouring: Colouring::Original, has_grid: false, is_intro: false, colours: None };
        let frame = self.frames.shown().filter(|frame| self.is_shown() && frame.layout.viewport.width > 1)?;
        Some(Picture { id: self.frames.shown_id()?, frame, style: self.scripting.style(plain) })
    }

    pub fn labels(&self) -> Vec<PlacedLabel<'_>> {
        self.picture().map(|picture| self.scripting.labels(picture.frame)).unwrap_or_default()
    }

    pub fn show_on(&self, surface: &mut dyn Surface) {
        let view = &mut View::new(surface, self.surroundings.language);
        view.attribute(Id::Viewer, "lang", if self.surroundings.language == Language::Japanese { "ja" } else { "en" });
        view.flag(Id::Viewer, "data-used", self.is_used);
        view.show(Id::Error, self.error.is_some());
        view.text(Id::Error, self.error.as_ref().unwrap_or(&Text::default()));
        let is_playing = self.playback.is_playing();
        view.flag(Id::Play, "data-on", is_playing);
        for name in ["aria-label", "title"] {
            view.label(Id::Play, name, &if is_playing { text!("Pause", "停止") } else { text!("Play", "再生") });
        }
        view.show(Id::Open, self.link.is_some());
        view.attribute(Id::Open, "href", self.link.as_deref().unwrap_or(""));
        let calming = self.playback.is_calmed().then(words::calming);
        let notes =
            [self.stoppage.clone(), self.losses.clone(), calming, self.options.complaint(), self.scripting.note()];
        let note = notes.into_iter().flatten().fold(Text::default(), |all, note| all.then(&note));
        view.show(Id::Note, note != Text::default());
        view.flag(Id::Note, "data-grave", self.stoppage.is_some() || self.losses.is_some());
        view.text(Id::Note, &note);
        if let Some(frame) = self.frames.shown() {
            view.plain(Id::Generation, &grouped(&frame.generation));
            view.plain(Id::Population, &grouped(&frame.population));
        }
    }

    fn is_shown(&self) -> bool {
        self.is_seen && self.is_aimed && self.error.is_none()
    }

    fn is_idle(&self) -> bool {
        self.stage != Stage::Opening && self.unhandled.is_none() && self.status.progress.is_none()
    }

    /// Out of view, a frame of one pixel brings the counts.
    fn scene(&self) -> Option<Scene> {
        let dot = Outlook {
            viewport: Viewport { width: 1, height: 1, ratio: 1.0, ..Viewport::default() },
            ..Outlook::default()
        };
        let outlook = if self.is_shown() { self.viewpoint.outlook() } else { dot };
        let is_wanted = self.is_shown() || !self.frames.has_asked_for(self.status.revision);
        (self.stage != Stage::Opening && is_wanted).then(|| Scene::plain(outlook, self.status.revision))
    }

    fn run(&mut self, command: Command, now: f64) {
        let middle = self.viewpoint.viewport().middle();
        if !matches!(command, Command::Zoom(_) | Command::Fit | Command::Pan(..)) {
            self.is_commanded = true;
            self.stoppage = None;
        }
        match command {
            Command::TogglePlay if self.playback.is_playing() => self.run(Command::Pause, now),
            Command::TogglePlay | Command::Play => self.playback.play(now),
            Command::Pause => {
                self.playback.pause();
                if self.status.progress.is_some() && self.stage != Stage::Opening {
                    self.send(Request::Stop);
                }
            }
            Command::Step => self.run(Command::Advance(1), now),
            Command::Advance(generations) => {
                self.playback.pause();
                self.owed = Some(self.owed.unwrap_or(0).saturating_add(generations));
            }
            Command::Reset if self.stage == Stage::Opening => {}
            Command::Reset => {
                self.playback.pause();
                self.owed = self.owed.map(|_| 0);
                self.send(Request::Jump(Jump::Seek(0)));
                self.is_aimed = false;
            }
            Command::Zoom(step) => self.viewpoint.zoom_about(middle, if step == ZoomStep::In { 1.0 } else { -1.0 }),
            Command::Fit => self.viewpoint.fit(),
            Command::Pan(dx, dy) => {
                let to = Point { x: middle.x * (1.0 - f64::from(dx) / 4.0), y: middle.y * (1.0 - f64::from(dy) / 4.0) };
                self.viewpoint.pan(middle, to);
            }
        }
    }

    /// Until then, a finger is scrolling the page.
    fn point(&mut self, pointer: Pointer, now: f64) {
        if pointer.phase == Phase::Down && pointer.is_touch && !self.is_used {
            return;
        }
        match self.gestures.read(pointer, now) {
            Some(Gesture::Press) => self.gestures.pan_instead(),
            Some(Gesture::Pan { from }) if from.distance(pointer.at) > 0.0 => self.viewpoint.pan(from, pointer.at),
            Some(Gesture::Pinch { from, other }) => self.viewpoint.pinch(from, pointer.at, other, self.frames.shown()),
            _ => {}
        }
    }

    fn receive(&mut self, Numbered { id, message }: Numbered<Reply>, now: f64) {
        match message {
            Reply::Status(status) => {
                self.unhandled.take_if(|unhandled| *unhandled == id);
                self.status = status;
                self.tell_generation();
            }
            Reply::Frame(frame) => self.frames.receive(Numbered { id, message: frame }, &mut self.viewpoint),
            Reply::Info(info) => self.comments = info.comments,
            Reply::Opened(_, _, bounds, omissions) => {
                self.begin(bounds, now);
                self.losses = words::losses(&omissions, self.scripting.warning());
            }
            Reply::RuleFile { is_given: true, .. } => {
                self.fail(words::describe(&Problem::NotOpened(Landing::Field, Error::OtherFile("rule".to_owned()))))
            }
            Reply::Problem(Problem::WantsRuleFile(why)) => self.fail(why.then(&text!(
                "Here, its text goes after the pattern's.",
                "ここでは、そのテキストをパターンの後に続けて書きます。"
            ))),
            Reply::Problem(problem) if self.stage == Stage::Opening => self.fail(words::describe(&problem)),
            Reply::Problem(problem @ Problem::Stopped(_)) => {
                self.playback.pause();
                let why = self.stoppage.insert(words::describe(&problem));
                self.effects.push(Effect::Failed(why.get(self.surroundings.language).to_owned()));
            }
            _ => {}
        }
    }

    fn begin(&mut self, bounds: Option<Rect>, now: f64) {
        self.stage = Stage::Opened;
        // Its status follows, and only then is the field known.
        self.send(Request::Mark);
        self.scripting = Scripting::new(self.options.over(Script::read(&std::mem::take(&mut self.comments))), bounds);
        self.scripting.time(&mut self.playback);
        if self.scripting.starts_at_once() && !self.surroundings.reduced_motion && !self.is_commanded {
            self.playback.play(now);
        }
        self.link =
            link(std::mem::take(&mut self.source), bounds).map(|fragment| self.surroundings.site.clone() + &fragment);
    }

    fn aim(&mut self) {
        self.is_aimed = true;
        self.viewpoint.begin(None);
        match self.options.view {
            Some(view) => self.viewpoint.stage(Staging { view, camerawork: Camerawork::Still, speed: 0, finish: None }),
            None => self.scripting.aim(&mut self.viewpoint),
        }
        self.scripting.track(&mut self.viewpoint);
        self.tell_generation();
    }

    fn tell_generation(&mut self) {
        if let Some(generation) = self.status.generation {
            self.viewpoint.note_generation(generation);
        }
    }

    fn tick(&mut self, now: f64) {
        self.show_arrival(now);
        if !self.frames.is_awaiting() {
            self.viewpoint.ease_zoom(self.frames.shown(), self.surroundings.reduced_motion);
        }
        self.ask_for_frame();
        // A step waits until the last one's frame has been asked for, so that none is skipped.
        let is_ready = self.is_shown() && self.is_idle() && self.frames.has_asked_for(self.status.revision);
        if is_ready && let Some(step) = self.playback.next_step(&self.status, now) {
            self.send(step);
        }
    }

    fn keep_up(&mut self, now: f64) {
        self.viewpoint.set_lattice(self.status.lattice);
        if !self.is_aimed && self.is_idle() && self.viewpoint.has_canvas() {
            self.aim();
        }
        if self.is_idle()
            && let Some(generations @ 1..) = self.owed
        {
            self.owed = Some(0);
            self.send(Request::Advance(generations));
        }
        // There are no ticks out of view.
        if !self.is_shown() {
            self.show_arrival(now);
            if self.is_idle() {
                self.ask_for_frame();
            }
        }
        let is_counted =
            self.frames.has_asked_for(self.status.revision) && !self.frames.is_awaiting() && !self.frames.has_arrival();
        if self.is_idle() && is_counted && self.owed.take().is_some() {
            self.effects.push(Effect::Stepped);
        }
    }

    fn show_arrival(&mut self, now: f64) {
        let Some((frame, has_moved)) = self.frames.show_arrival() else { return };
        self.effects.push(Effect::Counts(frame.generation.clone(), frame.population.clone()));
        if has_moved && self.is_seen {
            self.playback.watch(frame.brightness * dilution(frame.layout.viewport), now);
            // Where nobody has chosen the view, a pattern that has flown out of it is gone after.
            let is_unchosen = self.viewpoint.is_framed() && !self.viewpoint.is_following();
            let is_blank = frame.layout.viewport.width > 1 && frame.shades.iter().all(|&shade| shade == 0);
            if is_unchosen && is_blank && frame.population != "0" {
                self.viewpoint.toggle_follow();
            }
        }
        if std::mem::replace(&mut self.stage, Stage::Ready) == Stage::Opened {
            self.effects.push(Effect::Ready);
        }
    }

    fn ask_for_frame(&mut self) {
        let Some(scene) = self.scene().filter(|_| !self.frames.is_awaiting()) else { return };
        self.frames.ask(scene, |shot| {
            self.last_id = self.last_id.next();
            self.effects.push(Effect::Ask(Numbered { id: self.last_id, message: Request::Draw(Box::new(shot)) }));
            self.last_id
        });
    }

    fn send(&mut self, message: Request) {
        self.last_id = self.last_id.next();
        self.unhandled = Some(self.last_id);
        self.effects.push(Effect::Ask(Numbered { id: self.last_id, message }));
    }

    fn fail(&mut self, why: Text) {
        self.playback.pause();
        self.effects.extend([Effect::Failed(why.get(self.surroundings.language).to_owned()), Effect::Stepped]);
        self.error = Some(why);
    }
}

/// How many times longer than a screen's shape a viewer is. Its empty ends must not hide a flash in its middle.
fn dilution(Viewport { width, height, .. }: Viewport) -> f32 {
    const SCREEN_ASPECT: f32 = 2.0;
    (width.max(height) as f32 / width.min(height).max(1) as f32 / SCREEN_ASPECT).max(1.0)
}

/// The fragment that opens a pattern in Gridplay. Only a share link can hold a file that is not text.
fn link(source: Vec<u8>, bounds: Option<Rect>) -> Option<String> {
    let option = match String::from_utf8(source) {
        Ok(text) if text.is_empty() => return None,
        Ok(text) => ("rle", text),
        Err(other) => {
            let window = Viewport { width: 600, height: 600, ratio: 1.0, ..Viewport::default() };
            let camera = bounds.map_or(Camera::default(), |bounds| Camera::fitted(bounds, window, 0.8));
            ("share", Shared { camera, pattern: other.into_bytes().into() }.encode())
        }
    };
    Some(route::fragment(ScreenName::Life, &[(option.0, &option.1)]))
}
