//! The connection to Life's worker: whether it is up, what it has been asked, and what it last said of the field.

use crate::app::life::canvas::Cell;
use crate::app::life::worker::{FieldStatus, LifeRequest, RuleAppearance};
use crate::app::shell::{Outbox, RequestId, WorkerId};
use crate::life::Info;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ConnectionState {
    #[default]
    ReadingRecords,
    /// The worker starts once the canvas's size is known.
    ReadyToStart,
    /// The worker is reading the first field.
    Starting,
    Running,
    /// The worker will not start.
    Failed,
}

#[derive(Default)]
pub struct WorkerConnection {
    pub state: ConnectionState,
    status: FieldStatus,
    pub info: Info,
    pub rule: RuleAppearance,
    /// The latest request other than one for a frame, until a status says that it has been handled.
    unhandled: Option<RequestId>,
    /// The corner of a torus that follows the canvas. Its cells move with that corner when it is resized.
    anchor: Option<Cell>,
}

impl WorkerConnection {
    pub fn is_running(&self) -> bool {
        self.state == ConnectionState::Running
    }

    pub fn status(&self) -> &FieldStatus {
        &self.status
    }

    /// Whether the status takes every request into account.
    pub fn has_handled_all(&self) -> bool {
        self.unhandled.is_none()
    }

    /// Whether the worker has done all that it was asked.
    pub fn is_idle(&self) -> bool {
        self.has_handled_all() && self.status.progress.is_none()
    }

    /// Whether there is a worker with a field to ask.
    pub fn is_up(&self) -> bool {
        matches!(self.state, ConnectionState::Starting | ConnectionState::Running)
    }

    /// Sends nothing, and returns `None`, unless the worker [is up](Self::is_up).
    pub fn send(&mut self, request: LifeRequest, outbox: &mut impl AsMut<Outbox>) -> Option<RequestId> {
        let id = self.is_up().then(|| outbox.as_mut().ask(WorkerId::Life, &request))?;
        self.unhandled = Some(id);
        Some(id)
    }

    /// Returns how far every cell has moved, if the torus has followed the canvas.
    pub fn on_status(&mut self, handled: RequestId, status: FieldStatus) -> Option<Cell> {
        if self.unhandled == Some(handled) {
            self.unhandled = None;
        }
        let grid = status.topology.grid();
        let before = std::mem::replace(&mut self.anchor, status.is_fitted.then_some((grid.left, grid.top)));
        self.status = status;
        before.zip(self.anchor).filter(|(old, new)| old != new).map(|(old, new)| (new.0 - old.0, new.1 - old.1))
    }

    pub fn start(&mut self) {
        self.state = ConnectionState::Starting;
        self.status = FieldStatus::default();
        self.rule = RuleAppearance::default();
        self.unhandled = None;
    }

    /// `anchor` is the corner that the new field had, if its torus follows the canvas.
    pub fn on_opened(&mut self, anchor: Option<Cell>) {
        self.state = ConnectionState::Running;
        self.anchor = anchor;
    }
}
