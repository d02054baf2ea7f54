//! Has the view and the run of a field follow its script.

use super::reading::Script;
use crate::app::life::canvas::camera::{Camera, Cell, Viewport};
use crate::app::life::canvas::frame::Frame;
use crate::app::life::canvas::paint::Style;
use crate::app::life::canvas::viewpoint::Viewpoint;
use crate::app::life::field::playback::{Playback, ScriptTiming};
use crate::app::ui::input::Point;
use crate::app::ui::text::{Text, text};
use crate::life::Rect;

/// In CSS pixels: a label's size at its own zoom, and the least and the greatest.
const LABEL_SIZES: [f64; 3] = [16.0, 11.0, 24.0];
/// From this many times further out than their own zoom, labels would only cover each other.
const LABEL_REACH: f64 = 6.0;

/// A label on the canvas, in CSS pixels.
pub struct PlacedLabel<'a> {
    pub text: &'a str,
    pub middle: Point,
    pub size: f64,
}

/// With no script, it changes nothing.
#[derive(Default)]
pub struct ActiveScript {
    script: Script,
    /// Of the pattern as it was opened.
    bounds: Option<Rect>,
}

impl ActiveScript {
    pub fn new(script: Script, bounds: Option<Rect>) -> Self {
        Self { script, bounds }
    }

    pub fn has_script(&self) -> bool {
        self.script != Script::default()
    }

    /// Whether its script is the one in these comments.
    pub fn is_of(&self, comments: &[String]) -> bool {
        self.script == Script::read(comments)
    }

    pub fn has_colours(&self) -> bool {
        self.script.colours().is_some()
    }

    pub fn starts_at_once(&self) -> bool {
        self.script.autostart
    }

    pub fn time(&self, playback: &mut Playback) {
        let Script { steps_a_second, step, stop, restart, .. } = self.script;
        playback.follow_script(ScriptTiming { steps_a_second, step, stop, restart });
    }

    /// `None` if the script has nothing to say about the view.
    pub fn first_camera(&self, viewport: Viewport) -> Option<Camera> {
        let Script { zoom, offset, autofit, track, .. } = self.script;
        if zoom.is_none() && offset == [0.0; 2] && !autofit && track.is_none() {
            return None;
        }
        let fitted = Camera::fitted(self.bounds?, viewport, 0.8);
        Some(fitted.zoomed(zoom.unwrap_or(fitted.zoom())).moved(offset))
    }

    pub fn aim(&self, viewpoint: &mut Viewpoint) {
        let Some(camera) = self.first_camera(viewpoint.viewport()) else { return };
        viewpoint.begin(Some(camera));
        if self.script.autofit {
            viewpoint.toggle_follow();
        }
    }

    pub fn track(&self, viewpoint: &mut Viewpoint) {
        viewpoint.track(self.script.track);
    }

    pub fn style(&self, style: Style) -> Style {
        Style { has_grid: style.has_grid || self.script.grid, colours: self.script.colours(), ..style }
    }

    pub fn labels(&self, frame: &Frame) -> Vec<PlacedLabel<'_>> {
        let (camera, viewport, [usual, least, greatest]) = (frame.camera, frame.layout.viewport, LABEL_SIZES);
        let labels = self.script.labels.iter().filter(|label| camera.zoom() * LABEL_REACH >= label.zoom);
        let placed = labels.map(|label| PlacedLabel {
            text: &label.text,
            middle: camera.moved(label.cell.map(|along| -along - 0.5)).point_of(self.corner(), viewport),
            size: (usual * camera.zoom() / label.zoom).clamp(least, greatest),
        });
        placed.collect()
    }

    /// A pattern's text starts at the origin, perhaps with a blank margin, unless it has been put round the origin.
    fn corner(&self) -> Cell {
        self.bounds.filter(|bounds| bounds.left.min(bounds.top) < 0).map_or((0, 0), |bounds| (bounds.left, bounds.top))
    }

    /// Of commands that would have changed the cells.
    pub fn warning(&self) -> Option<Text> {
        let names = Some(self.script.changes.join(", ")).filter(|names| !names.is_empty())?;
        Some(text!(
            "Its script would add or change cells ({names}). That was not done, so this is not the whole pattern.",
            "スクリプトにセルを追加・変更する命令（{names}）がありますが、実行していません。本来のパターンとは異なります。"
        ))
    }

    /// Of the others that were not obeyed.
    pub fn note(&self) -> Option<Text> {
        let names = Some(self.script.ignored.join(", ")).filter(|names| !names.is_empty())?;
        Some(text!("Ignored in its script: {names}.", "スクリプトのうち無視した命令：{names}。"))
    }
}
