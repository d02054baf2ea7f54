//! The kept reviews, as bytes that only the advisor's worker reads, and what it last made of them.

use litemap::LiteMap;
use serde_bytes::ByteBuf;

use super::advice::{Enquiry, Filing, Overview, OwnGame, Puzzle, PuzzleId, Question, Report};
use super::context::{Context, Errand};
use super::ids::Id;
use super::record::{AUTOPLAY_KEY_END, GameKind, Record};
use crate::app::requests::{Numbered, RequestId};
use crate::app::stored::database::Reading;
use crate::app::ui::surface::View;

#[derive(Default)]
pub struct Notebook {
    records: LiteMap<String, ByteBuf>,
    /// Those of deleted games, for as long as the games might be brought back.
    discarded: LiteMap<String, ByteBuf>,
    /// Puzzles that have been tried since the worker was last told.
    tries: Vec<(PuzzleId, bool)>,
    /// The kind and the game that were last asked about, unless the records have changed since.
    asked: Option<(GameKind, u32)>,
    is_waiting: bool,
    overview: Overview,
}

impl Notebook {
    pub fn read_records(&mut self, reading: Reading) {
        self.records.retain(|key, _| !reading.covers(key));
        for (key, bytes) in reading.records {
            self.records.insert(key, bytes.into());
        }
        self.asked = None;
    }

    /// `None` if some of its moves may be the advisor's.
    pub fn own_game(&self, game: &Record) -> Option<OwnGame> {
        let key = game.review_key();
        if self.records.contains_key(&(key.clone() + AUTOPLAY_KEY_END)) {
            return None;
        }
        let earlier = self.records.get(&key).cloned();
        Some(OwnGame { key, started: game.summary.started, is_practice: game.summary.is_branch, earlier })
    }

    /// The record holds only its version.
    pub fn note_autoplay(&mut self, game: &Record, context: &mut Context) {
        let key = game.review_key() + AUTOPLAY_KEY_END;
        if !self.records.contains_key(&key) {
            self.keep(key, vec![1].into(), context);
        }
    }

    /// The report that it gave has been put away.
    pub fn ask_again(&mut self) {
        self.asked = None;
    }

    pub fn file(&mut self, Filing { changed, unreadable }: Filing, context: &mut Context) {
        for (key, why) in unreadable {
            if let Some(bytes) = self.records.remove(&key) {
                context.set_record_aside(&key, bytes.into_vec());
                context.warn(why.set_aside_notice());
            }
        }
        for (key, bytes) in changed {
            self.keep(key, bytes, context);
        }
    }

    fn keep(&mut self, key: String, bytes: ByteBuf, context: &mut Context) {
        context.write_records(vec![(key.clone(), Some(bytes.to_vec()))]);
        self.records.insert(key, bytes);
        self.asked = None;
    }

    /// A review goes with its game.
    pub fn discard(&mut self, key: String, context: &mut Context) {
        if let Some(bytes) = self.records.remove(&key) {
            context.write_records(vec![(key.clone(), None)]);
            self.discarded.insert(key, bytes);
            self.asked = None;
        }
    }

    pub fn restore(&mut self, key: String, context: &mut Context) {
        if let Some(bytes) = self.discarded.remove(&key) {
            self.keep(key, bytes, context);
        }
    }

    pub fn note_try(&mut self, puzzle: PuzzleId, is_solved: bool) {
        self.tries.push((puzzle, is_solved));
        self.overview.puzzle = None;
        self.asked = None;
    }

    pub fn has_tries(&self) -> bool {
        !self.tries.is_empty()
    }

    /// Asks what the reviews add up to, unless that is known. `shown` is the fingerprint of the game that is shown.
    pub fn want(&mut self, kind: GameKind, shown: u32, context: &mut Context) {
        let is_known = self
            .asked
            .is_some_and(|asked| asked.0 == kind && (asked.1 == shown || !self.overview.fingerprints.contains(&shown)));
        if self.is_waiting || is_known {
            return;
        }
        self.asked = Some((kind, shown));
        if self.records.is_empty() {
            self.overview = Overview::default();
            return;
        }
        self.is_waiting = true;
        let records = self.records.iter().map(|(key, bytes)| (key.clone(), bytes.clone())).collect();
        let enquiry = Enquiry { records, kind, shown, tries: std::mem::take(&mut self.tries), epoch: context.epoch() };
        context.errand(Errand::Ask(Numbered { id: RequestId::default(), message: Question::Notebook(enquiry) }));
    }

    /// Returns the kept report on the game that was shown.
    pub fn receive(&mut self, mut overview: Overview, context: &mut Context) -> Option<Report> {
        self.is_waiting = false;
        self.file(std::mem::take(&mut overview.filing), context);
        self.overview = overview;
        self.overview.report.take()
    }

    /// It is asked again only once something has changed, so that a worker that cannot start is not started for ever.
    pub fn lose_worker(&mut self) {
        self.is_waiting = false;
    }

    pub fn next_puzzle(&self) -> Option<&Puzzle> {
        self.overview.puzzle.as_ref()
    }

    pub fn show(&self, view: &mut View) {
        view.show(Id::NotebookEmpty, self.overview.fingerprints.is_empty());
        view.show(Id::Notebook, !self.overview.fingerprints.is_empty());
        self.overview.sheet.show::<Id>(view);
    }
}
