//! Mouse, pen and touch on the field: drawing, selecting, moving, panning, pinching and zooming.

use strum::{EnumString, IntoStaticStr};

use super::actions::Action;
use super::protocol::{Aim, Cell, Edit, Request, Travel};
use super::screen::LifeScreen;
use crate::app::context::Context;
use crate::app::event::{Phase, Point, Pointer};
use crate::app::text::text;
use crate::life::{Rect, shade};

/// A press that moves less than this, in CSS pixels, is a tap.
const TAP_DISTANCE: f64 = 6.0;
/// Zooming in from far out heads for the nearest live cells within this many samples, so that they are not lost.
const SNAP_SAMPLES: isize = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Select,
    Pan,
}

#[derive(Clone, Copy, Debug)]
enum Drag {
    Stroke {
        last: Cell,
        live: bool,
    },
    Select {
        anchor: Cell,
    },
    /// `grip` is the held cell, counted from the piece's corner.
    Piece {
        grip: Cell,
        drops_on_release: bool,
    },
    Pan,
}

/// The pointers that are down, and what they are doing.
#[derive(Default)]
pub struct Gesture {
    pointers: Vec<(i32, Point)>,
    drag: Option<Drag>,
    start: Point,
    has_moved: bool,
}

impl Gesture {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.drag, Some(Drag::Stroke { .. }))
    }
}

/// Every cell from just after `from` up to `to`, each touching the one before.
fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    // Farther apart than any screen is wide, the view has jumped and there is no stroke to join.
    let Some(steps) = Some(dx.abs().max(dy.abs())).filter(|&steps| steps < 1 << 15) else { return vec![to] };
    let part = |distance: i128, step: i128| (2 * distance * step + steps).div_euclid(2 * steps);
    (1..=steps).map(|step| (from.0 + part(dx, step), from.1 + part(dy, step))).collect()
}

fn distance(a: Point, b: Point) -> f64 {
    ((a.x - b.x).powi(2) + (a.y - b.y).powi(2)).sqrt()
}

impl LifeScreen {
    pub(in crate::app) fn point(&mut self, pointer: Pointer, context: &mut Context) {
        if self.frame.is_none() {
            return;
        }
        let cell = self.camera.cell_at(pointer.at, self.viewport);
        let known = self.gesture.pointers.iter().position(|&(id, _)| id == pointer.id);
        if matches!(pointer.phase, Phase::Down | Phase::Move) {
            (self.hover, self.cursor) = (Some(cell), self.cursor.filter(|_| pointer.phase == Phase::Move));
        }
        match (pointer.phase, known) {
            (Phase::Down, _) => self.press_down(pointer, cell, context),
            (Phase::Move, Some(index)) => self.drag(index, pointer.at, cell, context),
            (Phase::Move, None) => {
                if let Some(floating) = self.floating.as_mut().filter(|floating| floating.from.is_none()) {
                    let area = floating.area;
                    floating.area =
                        area.moved(cell.0 - area.width() / 2 - area.left, cell.1 - area.height() / 2 - area.top);
                }
            }
            (_, Some(index)) => {
                self.gesture.pointers.remove(index);
                let is_tap = !self.gesture.has_moved;
                match self
                    .gesture
                    .drag
                    .take_if(|_| self.gesture.pointers.is_empty())
                    .filter(|_| pointer.phase == Phase::Up)
                {
                    Some(Drag::Piece { drops_on_release, .. }) if drops_on_release => self.place(context),
                    Some(Drag::Select { .. }) if is_tap => self.selection = None,
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Forgets the pointers that are down, when their release will go to another screen.
    pub(in crate::app) fn let_go(&mut self) {
        self.gesture = Gesture::default();
    }

    fn press_down(&mut self, pointer: Pointer, cell: Cell, context: &mut Context) {
        self.gesture.pointers.retain(|&(id, _)| id != pointer.id);
        self.gesture.pointers.push((pointer.id, pointer.at));
        if self.gesture.pointers.len() > 1 {
            // The first finger of a pinch lands a moment early, and should leave no mark.
            if self.gesture.is_drawing() {
                self.send(Request::Travel(Travel::Retract), context);
            }
            self.selection.take_if(|_| matches!(self.gesture.drag, Some(Drag::Select { .. })));
            self.gesture.drag = Some(Drag::Pan);
            return;
        }
        (self.gesture.start, self.gesture.has_moved) = (pointer.at, false);
        let is_grab = self.tool == Tool::Select
            && !pointer.is_secondary
            && self.selection.is_some_and(|area| area.contains(cell.0, cell.1));
        if is_grab {
            self.act_on_selection(Action::Move, context);
        }
        self.gesture.drag = Some(match (&mut self.floating, self.tool) {
            _ if pointer.is_secondary => Drag::Pan,
            (Some(floating), _) => {
                let area = floating.area;
                let is_held = area.contains(cell.0, cell.1);
                let grip = if is_held {
                    (cell.0 - area.left, cell.1 - area.top)
                } else {
                    (area.width() / 2, area.height() / 2)
                };
                floating.area = Rect::new(cell.0 - grip.0, cell.1 - grip.1, area.width(), area.height());
                // A finger cannot hover, so it gets to see the preview before the Place button confirms it.
                Drag::Piece { grip, drops_on_release: is_grab || !pointer.is_touch }
            }
            (None, Tool::Pan) => Drag::Pan,
            (None, Tool::Select) => Drag::Select { anchor: cell },
            (None, _) if self.camera.zoom() < 1.0 => {
                context.tell(text!("Zoom in to draw single cells.", "セルを描くには拡大してください。"), None);
                Drag::Pan
            }
            (None, tool) => {
                let live = tool == Tool::Draw && self.is_shown_live(cell) != Some(true);
                self.edit(Edit::Cells { cells: vec![cell], live, continues: false }, context);
                Drag::Stroke { last: cell, live }
            }
        });
    }

    fn drag(&mut self, index: usize, to: Point, cell: Cell, context: &mut Context) {
        let from = std::mem::replace(&mut self.gesture.pointers[index].1, to);
        self.gesture.has_moved |= distance(self.gesture.start, to) > TAP_DISTANCE;
        match (self.gesture.drag, &mut self.floating) {
            (Some(Drag::Stroke { last, live }), _) if last != cell => {
                self.gesture.drag = Some(Drag::Stroke { last: cell, live });
                self.edit(Edit::Cells { cells: line(last, cell), live, continues: true }, context);
            }
            (Some(Drag::Select { anchor }), _) => self.selection = Some(Rect::spanning(anchor, cell)),
            (Some(Drag::Piece { grip, .. }), Some(floating)) => {
                floating.area =
                    Rect::new(cell.0 - grip.0, cell.1 - grip.1, floating.area.width(), floating.area.height());
            }
            (Some(Drag::Pan), _) => {
                (self.aim, self.is_framed) = (Aim::Stay, false);
                // With two fingers, the field is pinned under the one that did not move.
                let other = self.gesture.pointers.get(usize::from(index == 0)).map(|&(_, other)| other);
                let share = if other.is_some() { 0.5 } else { 1.0 };
                self.camera.pan((to.x - from.x) * share, (to.y - from.y) * share);
                if let Some(other) = other {
                    let between = Point { x: to.x.midpoint(other.x), y: to.y.midpoint(other.y) };
                    self.camera.magnify(
                        distance(to, other).max(1.0) / distance(from, other).max(1.0),
                        between,
                        self.viewport,
                    );
                }
            }
            _ => {}
        }
    }

    /// Whether the last frame shows a cell as live, if it shows that cell on its own.
    pub(super) fn is_shown_live(&self, (x, y): Cell) -> Option<bool> {
        let frame = self.frame.as_ref()?;
        let window = Some(frame.layout.window).filter(|window| window.level == 0 && window.area().contains(x, y))?;
        frame
            .shades
            .get((y - window.top) as usize * window.columns + (x - window.left) as usize)
            .copied()
            .map(shade::is_live)
    }

    /// Starts zooming by some doublings, about a point or else the keyboard's cursor if it is in view, or the middle.
    pub(in crate::app) fn zoom(&mut self, about: Option<Point>, doublings: f64) {
        let cursor = self.cursor.filter(|&(x, y)| self.camera.visible(self.viewport).contains(x, y));
        let about =
            about.or(cursor.map(|cell| self.camera.point_of(cell, self.viewport))).unwrap_or(self.viewport.middle());
        self.zooming = Some((about, (self.zooming.map_or(0.0, |(_, rest)| rest) + doublings).clamp(-40.0, 40.0)));
    }

    /// Takes one frame's share of the zoom.
    pub(super) fn ease_zoom(&mut self, context: &Context) {
        let Some((mut about, rest)) = self.zooming.take() else { return };
        let part =
            if rest.abs() < 0.02 || context.environment.reduced_motion { rest } else { rest * 0.35 }.clamp(-2.0, 2.0);
        if part > 0.0 {
            about = self.nearest_live(about).unwrap_or(about);
        }
        // The `f64` form would bring 4 KB of tables with it.
        self.camera.magnify((part as f32).exp2().into(), about, self.viewport);
        self.zooming = (part != rest).then_some((about, rest - part));
        (self.aim, self.is_framed) = (if self.aim == Aim::Follow { Aim::Follow } else { Aim::Stay }, false);
    }

    /// In a frame of blocks, the middle of the live one nearest to a point.
    fn nearest_live(&self, point: Point) -> Option<Point> {
        let frame = self.frame.as_ref().filter(|frame| frame.layout.window.level > 0 && frame.camera == self.camera)?;
        let (layout, ratio) = (frame.layout, frame.layout.viewport.ratio);
        let (x, y) = (
            ((point.x * ratio - layout.corner.0) / layout.size) as isize,
            ((point.y * ratio - layout.corner.1) / layout.size) as isize,
        );
        let around = |at: isize, count: usize| (at - SNAP_SAMPLES).max(0)..(at + SNAP_SAMPLES).min(count as isize);
        let samples = around(y, layout.window.rows)
            .flat_map(|row| around(x, layout.window.columns).map(move |column| (column, row)));
        let live = samples.filter(|&(column, row)| {
            shade::is_live(frame.shades[row as usize * layout.window.columns + column as usize])
        });
        let (column, row) = live.min_by_key(|&(column, row)| (column - x).pow(2) + (row - y).pow(2))?;
        let middle = |corner: f64, at: isize| (corner + (at as f64 + 0.5) * layout.size) / ratio;
        Some(Point { x: middle(layout.corner.0, column), y: middle(layout.corner.1, row) })
    }
}
