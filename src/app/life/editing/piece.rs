//! What the page knows of the piece that the worker holds, besides where it floats.

use crate::app::life::canvas::camera::Cell;
use crate::app::life::worker::protocol::{PieceOutline, Placement};
use crate::app::shell::workers::RequestId;
use crate::life::{PasteMode, Rect};

#[derive(Clone, Copy, Default)]
pub struct PieceState {
    /// Each piece starts with the one that removes nothing.
    mode: PasteMode,
    /// As last heard.
    drift: Cell,
    /// The latest request that changes its outline.
    awaited: Option<RequestId>,
    /// Where it was last put down.
    placed: Option<Rect>,
}

impl PieceState {
    pub fn mode(&self) -> PasteMode {
        self.mode
    }

    pub fn set_mode(&mut self, mode: PasteMode) {
        self.mode = mode;
    }

    pub fn placed(&self) -> Option<Rect> {
        self.placed
    }

    pub fn on_placed(&mut self, area: Rect) {
        self.placed = Some(area);
    }

    /// How far stepping has moved its corner.
    pub fn drift(&self) -> Cell {
        self.drift
    }

    pub fn shift(&mut self, (dx, dy): Cell) {
        self.placed = self.placed.map(|area| area.moved(dx, dy));
    }

    /// Of the piece while it floats over this area.
    pub fn placement(&self, area: Rect, from: Option<Rect>) -> Placement {
        Placement { corner: (area.left - self.drift.0, area.top - self.drift.1), from, mode: self.mode }
    }

    pub fn await_outline(&mut self, request: Option<RequestId>) {
        self.awaited = request;
    }

    /// If this is the answer that is awaited, returns what it makes of an area that the piece had.
    pub fn on_outline(&mut self, request: RequestId, outline: PieceOutline) -> Option<impl Fn(Rect) -> Rect + use<>> {
        self.awaited.take_if(|awaited| *awaited == request)?;
        let (dx, dy) = (outline.drift.0 - self.drift.0, outline.drift.1 - self.drift.1);
        let follow = move |area: Rect| Rect::new(area.left + dx, area.top + dy, outline.size.0, outline.size.1);
        self.drift = outline.drift;
        self.placed = self.placed.map(follow);
        Some(follow)
    }
}
