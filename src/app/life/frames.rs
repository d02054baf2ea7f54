//! One animation frame: shows the picture that has arrived, and asks for the next picture and the next step.

use super::paint::Style;
use super::playback::INTRO_MS;
use super::protocol::{Aim, Detail, Frame, Look, Request};
use super::screen::{Intro, LifeScreen, Stage};
use crate::app::context::Context;
use crate::app::event::Effect;
use crate::app::text::text;

const GRAPH_POINTS: usize = 300;

impl LifeScreen {
    fn look(&self, context: &Context) -> Look {
        let detail = match context.settings.get("colouring") {
            "plain" => Detail::Plain,
            "age" => Detail::Age,
            _ => Detail::Next,
        };
        let piece_at = self.floating.map(|floating| (floating.area.left, floating.area.top));
        Look { camera: self.camera, viewport: self.viewport, aim: self.aim, detail, piece_at }
    }

    pub(super) fn is_stale(&self, context: &Context) -> bool {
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

    pub(super) fn receive_frame(&mut self, frame: Box<Frame>, context: &Context) {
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
