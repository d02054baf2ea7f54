//! The lab: the one worker program for all that a first visit does not need. It is downloaded when first asked, and
//! passes each request to the feature that it is for.

use crate::app::life::guide::worker::GuideSession;
use crate::app::life::soups::worker::SoupSession;
use crate::app::life::{lab_job, pictures, study};
use crate::app::shell::{Session, WorkerId, workers};
use crate::app::site::import::worker::merge;

#[derive(Default)]
pub struct LabSession {
    guide: GuideSession,
    soups: SoupSession,
    /// The file of exported data that is being imported.
    backup: Vec<u8>,
}

impl Session for LabSession {
    fn attach(&mut self, bytes: Vec<u8>) {
        self.backup = bytes;
    }

    fn answer(&mut self, request: &[u8], report: &mut dyn FnMut(Vec<u8>)) -> Vec<u8> {
        match workers::recipient(request) {
            WorkerId::Guide => workers::respond(request, |request| self.guide.answer(request)),
            WorkerId::Soups(_) => workers::respond(request, |request| self.soups.answer(request)),
            WorkerId::Study => lab_job::answer(request, report, study::worker::analyse),
            WorkerId::Pictures => lab_job::answer(request, report, pictures::worker::make),
            WorkerId::Import => workers::respond(request, |stored| merge(&self.backup, &stored)),
            WorkerId::Life | WorkerId::Advisor => unreachable!("those workers have programs of their own"),
        }
    }
}
