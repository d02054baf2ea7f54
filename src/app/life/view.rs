//! Describes the Life screen around its canvas.

use super::playback::FASTEST;
use super::pointing::Tool;
use super::protocol::Aim;
use super::screen::{LifeScreen, Stage};
use crate::app::context::Context;
use crate::app::surface::View;
use crate::app::text::{grouped, percent};
use crate::life::Rect;

/// Work that ends sooner than this shows no progress bar.
const PATIENCE_MS: f64 = 400.0;

impl LifeScreen {
    pub(in crate::app) fn show(&self, view: &mut View, context: &Context) {
        let status = &self.status;
        view.flag("life-play", "data-on", self.is_playing());
        view.flag("life", "data-busy", !self.is_idle() || self.stage != Stage::Running);
        view.flag("life", "data-kept", self.is_field_kept());
        view.show("life-loading", self.frame.is_none() && self.stage != Stage::Failed);
        view.enable("life-back", status.can_go_back);
        view.enable("life-undo", status.can_undo || self.floating.is_some());
        view.enable("life-redo", status.can_redo);
        view.choice("life.tool", self.tool.into());
        view.attribute("field", "data-tool", if self.floating.is_some() { "place" } else { self.tool.into() });
        view.attribute("speed", "max", &FASTEST.to_string());
        view.value("speed", self.playback.speed);
        view.text("speed-text", &self.playback.describe());
        view.label("speed", "aria-valuetext", &self.playback.describe());
        if let Some(frame) = &self.frame {
            for (id, number) in [("generation", &frame.generation), ("population", &frame.population)] {
                view.plain(id, &grouped(number));
                view.attribute(id, "title", number);
            }
        }
        let progress = status.progress.filter(|_| context.clock.now - self.busy_since > PATIENCE_MS);
        view.show("life-progress", progress.is_some());
        view.value("life-progress-bar", percent(progress.unwrap_or(0.0)));
        view.attribute("follow", "aria-pressed", if self.aim == Aim::Follow { "true" } else { "false" });

        let place = self.cursor.or(self.hover).map(|(x, y)| format!("x {}  y {}", grouped(x), grouped(y)));
        let (zoom, level) = (self.camera.zoom(), (1.0 / self.camera.zoom() as f32).log2().round() as i32);
        let scale = match level {
            ..=0 => format!("{}:1", zoom.round() as u32),
            1..=12 => format!("1:{}", 1 << level),
            _ => format!("1:2^{level}"),
        };
        view.plain("coordinates", &format!("{}  {scale}", place.unwrap_or_default()));
        view.show("coordinates", self.cursor.or(self.hover).is_some());

        self.show_box(view, "selection-box", self.floating.map(|floating| floating.area).or(self.selection));
        self.show_box(
            view,
            "cursor-box",
            self.cursor.filter(|_| self.floating.is_none()).map(|cell| Rect::spanning(cell, cell)),
        );
        view.show("selection-bar", self.selection.is_some() && !self.gesture.is_dragging());
        let is_empty_handed = self.selection.is_none() && self.floating.is_none() && !self.gesture.is_dragging();
        view.show("select-bar", self.tool == Tool::Select && is_empty_handed);
        view.show("floating-bar", self.floating.is_some());
        view.show("open-paste", self.form.is_pasted);
        self.show_panel(view, context);
    }

    fn show_box(&self, view: &mut View, id: &'static str, area: Option<Rect>) {
        view.show(id, area.is_some());
        let Some(area) = area else { return };
        let camera = self.frame.as_ref().map_or(self.camera, |frame| frame.camera);
        let [first, last] =
            [(area.left, area.top), (area.right, area.bottom)].map(|corner| camera.point_of(corner, self.viewport));
        for (name, pixels) in [("--left", first.x), ("--top", first.y), ("--right", last.x), ("--bottom", last.y)] {
            view.variable(id, name, pixels.clamp(-100.0, 20_000.0).round() as i32);
        }
    }
}
