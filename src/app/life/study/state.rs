//! The Study tab: its latest analysis, and the objects of it that are pointed out on the field.

use serde_bytes::ByteBuf;

use super::protocol::{Analysis, Finding, StudyTask};
use super::words;
use crate::app::life::editing::Editor;
use crate::app::life::field::WorkerConnection;
use crate::app::life::worker::{CellScope, LifeRequest};
use crate::app::life::{Context, JobResponse, LabJob};
use crate::app::shell::workers::{Numbered, RequestId, WorkerId};
use crate::life::{Error, Rect};

/// The selected area, and the version of its cells if they are lifted.
type AnalysedSelection = (Option<Rect>, Option<u32>);

fn subject(editor: &Editor) -> AnalysedSelection {
    (editor.selected_area(), editor.lifted_version())
}

/// A finding outlasts the opening of one of its own objects, so that the next can be opened too.
#[derive(Clone, Copy, Default, PartialEq)]
enum FindingOrigin {
    #[default]
    OfThisField,
    Leaving,
    OfAnEarlierField,
}

#[derive(Default)]
pub struct Study {
    pub job: LabJob<StudyTask>,
    /// What the job or the finding is about.
    subject: AnalysedSelection,
    revision: Option<u32>,
    finding: Option<Finding>,
    scope: FindingOrigin,
    /// The request that takes the field to where the finding has left it.
    skipping: Option<RequestId>,
    /// The kind of object that is pointed out, by its place in the list.
    marked: Option<usize>,
}

impl Default for LabJob<StudyTask> {
    fn default() -> Self {
        Self::new(WorkerId::Study)
    }
}

impl Study {
    pub fn analyse(
        &mut self,
        analysis: Analysis,
        editor: &Editor,
        connection: &mut WorkerConnection,
        context: &mut Context,
    ) {
        // Settling moves the field, so it is always about all of it.
        let scope = editor.selected_cells().filter(|_| analysis != Analysis::Settle).unwrap_or(CellScope::Field);
        self.forget(context);
        self.subject = subject(editor);
        self.job.begin(scope, StudyTask { analysis, is_in_place: scope != CellScope::Piece }, connection, context);
    }

    pub fn on_cells(
        &mut self,
        request: RequestId,
        cells: &Result<ByteBuf, Error>,
        revision: u32,
        context: &mut Context,
    ) {
        if self.job.on_cells(request, cells, context) {
            self.revision = Some(revision);
        }
    }

    pub fn receive(
        &mut self,
        response: Option<Numbered<JobResponse<Finding>>>,
        connection: &mut WorkerConnection,
        context: &mut Context,
    ) {
        let Some(mut finding) = self.job.receive(response, context) else { return };
        context.announce(words::summary(&finding.conclusion));
        if let Some(settled) = finding.settled.take() {
            self.skipping =
                self.revision.take().and_then(|from| connection.send(LifeRequest::SkipTo(settled, from), context));
        }
        self.finding = Some(finding);
    }

    /// Whether the field and the selection are as they were when they were analysed.
    pub fn is_current(&self, revision: u32, editor: &Editor) -> bool {
        self.revision == Some(revision) && self.subject == subject(editor)
    }

    pub fn finding(&self, revision: u32, editor: &Editor) -> Option<&Finding> {
        self.finding.as_ref().filter(|_| self.is_current(revision, editor) || self.scope != FindingOrigin::OfThisField)
    }

    /// Points out one kind of object, or stops doing so.
    pub fn toggle_marks(&mut self, kind: usize) {
        self.marked = (self.marked != Some(kind)).then_some(kind);
    }

    /// Where the objects are that are pointed out.
    pub fn marked_places(&self, revision: u32, editor: &Editor) -> &[Rect] {
        let finding = self.finding.as_ref().filter(|_| self.is_current(revision, editor));
        finding.and_then(|finding| finding.objects.get(self.marked?)).map_or(&[], |kind| &kind.places)
    }

    pub fn forget(&mut self, context: &mut Context) {
        self.job.cancel(context);
        *self = Self::default();
    }

    /// One of the finding's objects is about to become the field.
    pub fn expect_own_object(&mut self) {
        self.scope = FindingOrigin::Leaving;
    }

    pub fn on_opened(&mut self, context: &mut Context) {
        if self.scope == FindingOrigin::Leaving {
            self.scope = FindingOrigin::OfAnEarlierField;
        } else {
            self.forget(context);
        }
    }

    /// Cancels the job if the field has changed, since its result would be of no use.
    pub fn on_revision(&mut self, revision: u32, context: &mut Context) {
        if self.revision.is_some_and(|own| own != revision) {
            self.job.cancel(context);
        }
    }

    pub fn on_skipped(&mut self, request: RequestId, revision: u32) {
        if self.skipping == Some(request) {
            self.revision = Some(revision);
        }
    }
}
