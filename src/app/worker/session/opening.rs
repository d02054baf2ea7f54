//! Reading a pattern, and making it the field or the held piece.

use std::rc::Rc;

use super::Session;
use crate::app::life::protocol::{Landing, Reply, Source};
use crate::app::worker::history::History;
use crate::app::worker::jobs::Job;
use crate::life::{Error, Life, Note, ReadOptions, Rule, Topology, library};

impl Session {
    pub(super) fn open(&mut self, source: Source, landing: Landing) {
        let options = ReadOptions { budget: self.life.budget(), decode_legacy: self.decode_legacy };
        self.jobs.push_back(match source {
            Source::Attachment => Job::read(Rc::clone(&self.attachment), options, landing),
            Source::Bytes(bytes) => Job::read(Rc::new(bytes.into_vec()), options, landing),
            Source::Snake(extra) => Job::made(library::snake(extra), landing),
            Source::OpeningScene => {
                let torus = Topology::torus(self.fit.0, self.fit.1);
                Job::made(library::opening_scene(Rule::default().with_topology(torus)), landing)
            }
        });
    }

    pub(super) fn land(&mut self, pattern: &Life, landing: Landing, notes: Vec<Note>) -> Result<(), Error> {
        self.stop_run();
        if landing == Landing::Piece || (landing == Landing::Paste && self.has_room_for(pattern)) {
            let piece = self.attempt(|life, _| life.piece_from(pattern))?;
            self.replies.push(Reply::Holding(piece.width, piece.height, notes));
            self.piece = Some(piece);
            return Ok(());
        }
        let before = self.history.moment(&self.life);
        self.attempt(|life, _| life.replace_with(pattern))?;
        if let Landing::First { is_fitted } = landing {
            self.history = History::new(&self.life, is_fitted);
        } else {
            self.history.mark(before);
            self.history.setting.is_fitted = landing == Landing::FittedField;
            self.history.edited(&self.life, true);
        }
        self.refit();
        self.changed();
        self.tell_info();
        self.replies.push(Reply::Opened(landing, notes));
        Ok(())
    }

    /// Whether a pasted pattern would run here as it was meant to.
    fn has_room_for(&self, pattern: &Life) -> bool {
        let (rule, grid) = (self.life.rule(), self.life.rule().topology().grid());
        let fits = pattern
            .bounds()
            .and_then(|bounds| bounds.rect())
            .is_some_and(|area| area.width() <= grid.width() && area.height() <= grid.height());
        fits && (pattern.rule() == rule || *pattern.rule() == rule.with_topology(Topology::default()))
    }
}
