//! The Study tab: its latest analysis, and the objects of it that are pointed out on the field.

use super::protocol::{Finding, StudyTask};
use super::words;
use crate::app::life::worker::LifeRequest;
use crate::app::life::{Context, JobResponse, LabJob, LifeScreen};
use crate::app::shell::{Numbered, RequestId, WorkerId};
use crate::life::Rect;

/// A finding outlasts the opening of one of its own objects, so that the next can be opened too.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum FindingOrigin {
    #[default]
    OfThisField,
    /// One of the finding's objects is about to become the field.
    OpeningOwnObject,
    OfAnEarlierField,
}

#[derive(Default)]
pub struct Study {
    pub job: LabJob<StudyTask>,
    /// The selected area when the job began, and the version of its cells if they were lifted.
    pub selection: (Option<Rect>, Option<u32>),
    /// The revision of the field that the job or the finding is about.
    pub revision: Option<u32>,
    pub finding: Option<Finding>,
    pub origin: FindingOrigin,
    /// The request that takes the field to where the finding has left it.
    pub skipping: Option<RequestId>,
    /// The kind of object that is pointed out, by its place in the list.
    pub marked: Option<usize>,
}

impl Default for LabJob<StudyTask> {
    fn default() -> Self {
        Self::new(WorkerId::Study)
    }
}

impl Study {
    pub fn forget(&mut self, context: &mut Context) {
        self.job.cancel(context);
        *self = Self::default();
    }

    pub fn on_opened(&mut self, context: &mut Context) {
        if self.origin == FindingOrigin::OpeningOwnObject {
            self.origin = FindingOrigin::OfAnEarlierField;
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
}

impl LifeScreen {
    pub(crate) fn on_study_response(
        &mut self,
        response: Option<Numbered<JobResponse<Finding>>>,
        context: &mut Context,
    ) {
        let Some(mut finding) = self.study.job.receive(response, context) else { return };
        context.announce(words::summary(&finding.conclusion));
        if let Some(settled) = finding.settled.take() {
            let skip = self.study.revision.take().map(|from| LifeRequest::SkipTo(settled, from));
            self.study.skipping = skip.and_then(|skip| self.player.connection.send(skip, context));
        }
        self.study.finding = Some(finding);
    }

    /// Whether the field and the selection are as they were when they were analysed.
    pub(super) fn is_finding_current(&self) -> bool {
        let selection = (self.editor.selected_area(), self.editor.lifted_version());
        self.study.revision == Some(self.player.revision()) && self.study.selection == selection
    }

    /// Returns where the objects are that are pointed out.
    pub(super) fn marked_places(&self) -> &[Rect] {
        let finding = self.study.finding.as_ref().filter(|_| self.is_finding_current());
        finding.and_then(|finding| finding.objects.get(self.study.marked?)).map_or(&[], |kind| &kind.places)
    }
}
