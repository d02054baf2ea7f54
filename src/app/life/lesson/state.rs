//! The lesson, which lies over the field while it is open. The guide holds its board and its words.

use strum::{IntoStaticStr, VariantArray};

use super::ids::Id;
use super::protocol::{BOARD_SIDE, LessonAction, LessonPage};
use crate::app::life::guide::GuideRequest;
use crate::app::life::{Context, fragment};
use crate::app::shell::{RequestId, WorkerId};
use crate::app::ui::{Choice, Key, Point, View};

const PATHS: [Id; 7] = [
    Id::LessonGrid,
    Id::LessonLive,
    Id::LessonDying,
    Id::LessonBorn,
    Id::LessonMarks,
    Id::LessonOutline,
    Id::LessonFrames,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum LessonButton {
    Check,
    Hint,
    Clear,
    Back,
    Next,
    Leave,
}

impl Choice for LessonButton {}

#[derive(Default)]
pub struct Lesson {
    /// The step as the address names it. This is `None` while the lesson is closed.
    step: Option<String>,
    page: Option<Box<LessonPage>>,
    /// The step where the learner left the lesson, unless they finished it.
    pub resume_step: Option<u8>,
    awaited: Option<RequestId>,
    /// When the next picture of a run should be asked for.
    due: f64,
}

impl Lesson {
    pub fn is_open(&self) -> bool {
        self.step.is_some()
    }

    pub fn is_awaiting(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn open(&mut self, step: String, context: &mut Context) {
        context.set_panel(None);
        context.clear_notice();
        self.step = Some(step.clone());
        self.send(LessonAction::Open(step, context.environment().reduced_motion), context);
    }

    /// Opens the lesson with a new guide worker, if it was open.
    pub fn open_again(&mut self, context: &mut Context) {
        if let Some(step) = self.step.take() {
            self.open(step, context);
        }
    }

    pub fn leave(&mut self) {
        *self = Self { resume_step: self.resume_step, ..Self::default() };
    }

    pub fn on_death(&mut self) {
        self.page = None;
        self.awaited = None;
    }

    pub fn use_button(&mut self, button: LessonButton, context: &mut Context) {
        let step = self.page.as_ref().map_or(1, |page| page.step);
        match button {
            LessonButton::Check => self.act(LessonAction::Check, context),
            LessonButton::Hint => self.act(LessonAction::Hint, context),
            LessonButton::Clear => self.act(LessonAction::Clear, context),
            LessonButton::Back => self.open((step - 1).max(1).to_string(), context),
            LessonButton::Next => self.open((step + 1).to_string(), context),
            LessonButton::Leave => {
                self.leave();
                context.set_fragment(fragment(&[]));
                context.focus(Id::Field);
            }
        }
    }

    /// Returns whether the lesson used the key.
    pub fn press(&mut self, key: &Key, context: &mut Context) -> bool {
        let action = match key.key.as_str() {
            _ if key.command => return false,
            "Escape" => {
                self.use_button(LessonButton::Leave, context);
                return true;
            }
            "ArrowLeft" => LessonAction::Cursor(-1, 0),
            "ArrowRight" => LessonAction::Cursor(1, 0),
            "ArrowUp" => LessonAction::Cursor(0, -1),
            "ArrowDown" => LessonAction::Cursor(0, 1),
            "Enter" | " " if !key.on_control => LessonAction::PressCursor,
            _ => return false,
        };
        self.act(action, context);
        context.focus(Id::LessonBoard);
        true
    }

    pub fn press_board(&mut self, share: Point, context: &mut Context) {
        let cell = |share: f64| (share * f64::from(BOARD_SIDE)) as u8;
        self.act(LessonAction::Press(cell(share.x), cell(share.y)), context);
    }

    fn act(&mut self, action: LessonAction, context: &mut Context) {
        if self.page.is_some() {
            self.send(action, context);
        }
    }

    fn send(&mut self, action: LessonAction, context: &mut Context) {
        self.awaited = Some(context.ask(WorkerId::Guide, &GuideRequest::Lesson(action)));
    }

    pub fn receive(&mut self, id: RequestId, page: Box<LessonPage>, context: &mut Context) {
        if self.awaited.take_if(|awaited| *awaited == id).is_none() {
            return;
        }
        let before = self.page.as_ref().map(|before| (before.step, before.verdict));
        if before.is_none_or(|(step, _)| step != page.step) {
            let step = self.step.insert(page.step.to_string());
            context.set_fragment(fragment(&[("lesson", step)]));
            context.focus(Id::LessonBoard);
        } else if page.verdict == Some(true) && before != Some((page.step, page.verdict)) {
            context.focus(if page.is_last { Id::LessonEnd } else { Id::LessonNext });
        }
        context.announce(page.announcement.clone());
        // A picture is asked for on one tick and shown on the next.
        self.due = context.now() + f64::from(page.next_in.unwrap_or(0)) - 16.0;
        self.resume_step = Some(page.step).filter(|_| !page.is_last || page.verdict != Some(true));
        self.page = Some(page);
    }

    pub fn wants_tick(&self) -> bool {
        self.awaited.is_none() && self.page.as_ref().is_some_and(|page| page.next_in.is_some())
    }

    pub fn tick(&mut self, context: &mut Context) {
        if self.wants_tick() && context.now() >= self.due {
            self.send(LessonAction::Tick, context);
        }
    }

    pub fn show(&self, view: &mut View) {
        view.show(Id::Lesson, self.is_open());
        view.flag(Id::Lesson, "data-loading", self.page.is_none());
        let Some(page) = &self.page else { return };
        for (id, text) in [
            (Id::LessonTitle, &page.title),
            (Id::LessonTask, &page.task),
            (Id::LessonFeedback, &page.feedback),
            (Id::LessonCheck, &page.check_label),
            (Id::LessonCounters, &page.counters),
        ] {
            view.text(id, text);
        }
        let verdict = page.verdict.map_or("", |is_right| if is_right { "right" } else { "wrong" });
        view.attribute(Id::Lesson, "data-verdict", verdict);
        view.attribute(Id::Lesson, "data-step", &page.step.to_string());
        view.enable(Id::LessonBack, page.step > 1);
        view.show(Id::LessonNext, !page.is_last);
        view.show(Id::LessonEnd, page.is_last);
        view.attribute(Id::LessonPicture, "viewBox", &page.view_box);
        view.show(Id::LessonMap, !page.map_box.is_empty());
        view.attribute(Id::LessonMap, "viewBox", &page.map_box);
        for (id, path) in PATHS.into_iter().zip(&page.paths) {
            view.attribute(id, "d", path);
        }
    }
}
