//! The Study tab: its latest analysis, and the objects of it that are pointed out on the field.

use std::fmt::Write;

use serde_bytes::ByteBuf;

use super::commission::Commission;
use super::context::Context;
use super::editor::Editor;
use super::ids::Id;
use super::lab_protocol::{Analysis, Examination, Finding, Lane, Report};
use super::protocol::{Request, Scope};
use super::workbench::Workbench;
use crate::app::requests::{Numbered, RequestId};
use crate::app::ui::surface::View;
use crate::life::{Error, Rect};

/// The selection, and the edition of its cells if they are lifted.
type Subject = (Option<Rect>, Option<u32>);

fn subject(editor: &Editor) -> Subject {
    (editor.subject_area(), editor.subject_edition())
}

/// A finding outlasts the opening of one of its own objects, so that the next can be opened too.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    OfThisField,
    Leaving,
    OfAnEarlierField,
}

pub struct Study {
    commission: Commission,
    /// What the commission or the finding is about.
    subject: Subject,
    revision: Option<u32>,
    finding: Option<Finding>,
    standing: Standing,
    /// The request that takes the field to where the finding has left it.
    skipping: Option<RequestId>,
    /// The kind of object that is pointed out, by its place in the list.
    marked: Option<usize>,
}

impl Default for Study {
    fn default() -> Self {
        let commission = Commission::new(Lane::Study);
        Self {
            commission,
            subject: (None, None),
            revision: None,
            finding: None,
            standing: Standing::OfThisField,
            skipping: None,
            marked: None,
        }
    }
}

impl Study {
    pub fn commission(&self) -> &Commission {
        &self.commission
    }

    /// Settling moves the field, so it is always about all of it.
    pub fn analyse(&mut self, analysis: Analysis, bench: &mut Workbench, context: &mut Context) {
        let scope = bench.editor().subject().filter(|_| analysis != Analysis::Settle).unwrap_or(Scope::Field);
        self.forget(context);
        self.subject = subject(bench.editor());
        self.commission.begin(
            scope,
            Examination::Analyse { analysis, is_in_place: scope != Scope::Piece },
            bench.worker(),
            context,
        );
    }

    pub fn cancel(&mut self, context: &mut Context) {
        self.commission.cancel(context);
    }

    pub fn forget(&mut self, context: &mut Context) {
        self.cancel(context);
        *self = Self::default();
    }

    /// One of the finding's objects is about to become the field.
    pub fn expect_own_object(&mut self) {
        self.standing = Standing::Leaving;
    }

    pub fn note_opened(&mut self, context: &mut Context) {
        if self.standing == Standing::Leaving {
            self.standing = Standing::OfAnEarlierField;
        } else {
            self.forget(context);
        }
    }

    pub fn take_specimen(&mut self, specimen: Result<ByteBuf, Error>, revision: u32, context: &mut Context) {
        self.revision = Some(revision);
        self.commission.take_specimen(specimen, context);
    }

    /// Work on a field that has changed is of no use.
    pub fn note_revision(&mut self, revision: u32, context: &mut Context) {
        if self.revision.is_some_and(|own| own != revision) {
            self.cancel(context);
        }
    }

    pub fn hear(&mut self, report: Option<Numbered<Report>>, bench: &mut Workbench, context: &mut Context) {
        let Some(Report::Found(mut finding)) = self.commission.hear(report, context) else { return };
        context.announce(finding.summary.clone());
        if let Some(settled) = finding.settled.take() {
            self.skipping =
                self.revision.take().and_then(|from| bench.worker().send(Request::SkipTo(settled, from), context));
        }
        self.finding = Some(finding);
    }

    pub fn note_skipped(&mut self, request: RequestId, revision: u32) {
        if self.skipping == Some(request) {
            self.revision = Some(revision);
        }
    }

    /// Points out one kind of object and brings all of those into view, or stops doing so.
    pub fn toggle_marks(&mut self, kind: usize, bench: &mut Workbench) {
        self.marked = (self.marked != Some(kind)).then_some(kind);
        if let Some(area) = self.marked_places(bench).iter().copied().reduce(|all, one| all.hull(&one)) {
            bench.look_at(area.grown(2));
        }
    }

    /// Whether the field and the selection are as they were.
    fn is_current(&self, bench: &Workbench) -> bool {
        self.revision == Some(bench.connection().status().revision) && self.subject == subject(bench.editor())
    }

    fn marked_places(&self, bench: &Workbench) -> &[Rect] {
        match (&self.finding, self.marked) {
            (Some(finding), Some(kind)) if self.is_current(bench) => {
                finding.places.get(kind).map_or(&[], Vec::as_slice)
            }
            _ => &[],
        }
    }

    pub fn show_finding(&self, bench: &Workbench, view: &mut View) {
        let is_current = self.is_current(bench);
        let finding = if is_current || self.standing != Standing::OfThisField { self.finding.as_ref() } else { None };
        view.show(Id::StudyBusy, self.commission.is_busy());
        view.show(Id::FindingEarlier, !is_current);
        view.show(Id::Finding, finding.is_some());
        match finding {
            Some(finding) => finding.sheet.show::<Id>(view),
            // Hidden words are still found by a search of the page.
            None => {
                view.plain(Id::FindingSummary, "");
                view.plain(Id::FindingApgcode, "");
                [Id::Census, Id::Figures, Id::RuleRange].into_iter().for_each(|list| view.rows(list, Vec::new()));
            }
        }
    }

    pub fn show_marks(&self, bench: &Workbench, view: &mut View) {
        let (viewport, mut path) = (bench.viewpoint().viewport(), String::new());
        let camera = bench.frames().shown().map_or(bench.viewpoint().camera(), |frame| frame.camera);
        let visible = camera.visible(viewport).grown(2);
        for place in self.marked_places(bench) {
            let area @ Rect { left, top, right, bottom } = place.grown(1).intersection(&visible);
            if !area.is_empty() {
                path.push('M');
                for corner in [(left, top), (right, top), (right, bottom), (left, bottom)] {
                    let point = camera.point_of(corner, viewport);
                    let _ = write!(path, "{} {} ", point.x as i32, point.y as i32);
                }
                path.push('z');
            }
        }
        view.attribute(Id::MarkObjects, "d", &path);
    }
}
