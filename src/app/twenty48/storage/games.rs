//! Which game is in hand, and what becomes of the one that makes way for it.

use super::archive::{Archive, DatabaseState, chosen_kind};
use super::archiver::Archiver;
use super::current::{CurrentGame, GameChange};
use super::format::{Challenge, DAILY_POINTER, GameKind, Replay, StoredGame, as_played, daily_seed, pointer};
use crate::app::shell::workers::RequestId;
use crate::app::stored::database::RecordSet;
use crate::app::stored::keys::SET_ASIDE;
use crate::app::twenty48::context::Context;
use crate::app::twenty48::daily::calendar;
use crate::app::twenty48::history::commands::HistoryCommand;
use crate::app::twenty48::words;
use crate::app::ui::dates::DAY;
use crate::app::ui::text::text;
use crate::twenty48::{Game, Setup, Turn};

enum WantedGame {
    Stored(String),
    Seeded(Setup),
}

pub struct Games {
    archive: Archive,
    archiver: Archiver,
    /// What was asked for before the database had been read, and may turn out to be there.
    wanted: Option<WantedGame>,
    current: CurrentGame,
    /// The size and rules that were chosen when it was taken up. The daily game leaves those alone.
    chosen: GameKind,
}

impl Games {
    pub fn new(context: &mut Context) -> Self {
        let mut archive = Archive::new(context);
        let chosen = chosen_kind(context);
        let wanted = context.storage().get(&pointer(chosen)).map(WantedGame::Stored);
        let mut current = CurrentGame::resume(&mut archive, context);
        current.take_up(&mut archive, context);
        Self { archive, archiver: Archiver::default(), wanted, current, chosen }
    }

    pub fn archive(&self) -> &Archive {
        &self.archive
    }

    pub fn current(&self) -> &CurrentGame {
        &self.current
    }

    pub fn game(&self) -> &Game {
        self.current.game()
    }

    /// The games that the one in hand is compared with.
    pub fn others(&self) -> impl Iterator<Item = &StoredGame> {
        let identity = (self.current.started(), self.game().setup().seed.as_str());
        self.archive.counted(self.current.kind()).filter(move |game| game.identity() != identity)
    }

    /// The player's own game that has just these moves so far, if one does: the one in hand before any other.
    pub fn record_of(&self, replay: &Replay) -> Option<&StoredGame> {
        let mut all = self.archive.get(self.current.key()).into_iter().chain(self.archive.all().map(|(_, game)| game));
        all.find(|game| game.summary.cursor == replay.count && game.replay.goes_on_from(replay))
    }

    /// Whether the game in hand is a daily game that cannot be its day's result, whatever is done in it.
    pub fn is_daily_practice(&self, context: &Context) -> bool {
        let current = &self.current;
        let day = if current.is_unplayed() { calendar::today(context) } else { current.started() / DAY };
        let is_second = || calendar::attempts(&self.archive).get(&day).is_some_and(|(key, _)| *key != current.key());
        let is_forfeit = current.is_assisted() && !current.details().has_result;
        current.is_daily()
            && (current.is_practice() || is_forfeit || self.game().setup().seed != daily_seed(day) || is_second())
    }

    pub fn is_todays(&self, context: &Context) -> bool {
        self.current.is_daily() && self.game().setup().seed == daily_seed(calendar::today(context))
    }

    pub fn has_other_kind_been_chosen(&self, context: &Context) -> bool {
        self.chosen != chosen_kind(context)
    }

    /// Whether it is the game that an address with no options stands for.
    pub fn is_at_home(&self, context: &mut Context) -> bool {
        let home = pointer(chosen_kind(context));
        home == self.current.pointer() || context.storage().get(&home).as_deref() == Some(self.current.key())
    }

    pub fn load(&mut self, key: &str, context: &mut Context) -> Option<CurrentGame> {
        CurrentGame::load(key, &mut self.archive, context)
    }

    /// The game in progress of the chosen kind, or a new one.
    pub fn resumed(&mut self, context: &mut Context) -> CurrentGame {
        CurrentGame::resume(&mut self.archive, context)
    }

    /// Another try at the tiles of a daily game or a challenge, and after any other game a new one.
    pub fn retried(&self, context: &mut Context) -> CurrentGame {
        if self.current.is_daily() {
            let has_attempt = calendar::attempts(&self.archive).contains_key(&calendar::today(context));
            self.current.retry(has_attempt || !self.is_todays(context), context)
        } else if self.current.ghost().is_some() {
            self.current.retry(true, context)
        } else {
            CurrentGame::fresh(context)
        }
    }

    /// Goes on with the game that was last played from this start, or begins it.
    pub fn open_seeded(&mut self, setup: Setup, context: &mut Context) {
        let seeded = CurrentGame::seeded(setup.clone(), &mut self.archive, context);
        self.put_aside_for(seeded, context);
        if self.archive.database_state() != DatabaseState::Read {
            self.wanted = Some(WantedGame::Seeded(setup));
        }
    }

    /// Today's attempt, if it is still under way and practice has taken its slot. With `keeps_practice`, only if that
    /// practice has ended.
    pub fn open_attempt(&mut self, keeps_practice: bool, context: &mut Context) -> Option<CurrentGame> {
        let practice =
            self.archive.get(&context.storage().get(DAILY_POINTER)?).filter(|game| game.summary.is_branch)?;
        let (key, attempt) = *calendar::attempts(&self.archive).get(&calendar::today(context))?;
        let key = (!attempt.summary.is_over && (practice.summary.is_over || !keeps_practice)).then(|| key.clone())?;
        self.load(&key, context)
    }

    /// `ghost` is the rival's game. Whoever has played its tiles already goes on with that game, unless it is the
    /// rival's.
    pub fn open_challenge(&mut self, rival: Challenge, ghost: Game, context: &mut Context) {
        self.open_seeded(rival.replay.setup.clone(), context);
        if self.current.details().rival.as_ref() == Some(&rival) {
            return;
        }
        if rival.replay.count > 0 && Replay::of(&as_played(self.game())) == rival.replay {
            let retry = self.current.retry(true, context);
            self.put_aside_for(retry, context);
        }
        self.current.meet(rival, ghost, &mut self.archive, context);
    }

    pub fn put_aside_for(&mut self, next: CurrentGame, context: &mut Context) {
        // Each slot has its own game in progress, so the one that makes way may not be the one in hand.
        let displaced = context.storage().get(&next.pointer()).filter(|key| key != next.key());
        let is_under_way =
            |key: &String| self.archive.get(key).is_some_and(|game| game.summary.cursor > 0 && !game.summary.is_over);
        if let Some(key) = displaced.filter(is_under_way) {
            self.archiver.put_aside(&key, context);
        }
        context.announce(words::announce(next.game(), None));
        self.take_up(next, context);
    }

    pub fn take_up(&mut self, next: CurrentGame, context: &mut Context) {
        self.current = next;
        self.current.take_up(&mut self.archive, context);
        self.chosen = chosen_kind(context);
        self.wanted = None;
        self.archiver.look_again();
    }

    /// As [`CurrentGame::change`].
    pub fn change(&mut self, change: GameChange, context: &mut Context) -> Option<Option<Turn>> {
        self.current.change(change, &mut self.archive, context)
    }

    pub fn dismiss_win(&mut self, context: &mut Context) {
        self.current.dismiss_win(&mut self.archive, context);
    }

    pub fn mark_helped(&mut self, context: &mut Context) {
        self.current.mark_helped(&mut self.archive, context);
    }

    pub fn mark_helped_in(&mut self, watched: &Game, context: &mut Context) {
        self.current.mark_helped_in(watched, &mut self.archive, context);
    }

    /// Returns the key of a review that no game is left to have.
    pub fn delete(&mut self, key: String, context: &mut Context) -> Option<String> {
        let review = self.archive.get(&key).filter(|_| key != self.current.key())?.review_key();
        self.archive.delete(key, context);
        self.archive.all().all(|(_, game)| game.review_key() != review).then_some(review)
    }

    pub fn undelete(&mut self, context: &mut Context) {
        self.archive.undelete(context);
    }

    /// Catches up with other tabs. This and the next two return whether the board may have changed.
    pub fn reconcile(&mut self, context: &mut Context) -> bool {
        self.current.reconcile(&mut self.archive, context)
    }

    pub fn read_records(&mut self, reading: RecordSet, context: &mut Context) -> bool {
        if reading.start.starts_with(SET_ASIDE) {
            self.archive.recover(reading, context);
            return false;
        }
        self.archive.read_database(reading, context);
        let has_changed = self.reconcile(context);
        let wanted = self.wanted.take_if(|_| self.archive.database_state() == DatabaseState::Read);
        let found = match wanted.filter(|_| self.current.is_unplayed()) {
            Some(WantedGame::Stored(key)) if key != self.current.key() => self.load(&key, context),
            Some(WantedGame::Seeded(setup)) => Some(CurrentGame::seeded(setup, &mut self.archive, context)),
            _ => None,
        };
        let Some(found) = found.filter(|found| !found.is_unplayed() && found.kind() == self.current.kind()) else {
            return has_changed;
        };
        let challenge = self.current.details().rival.clone().zip(self.current.ghost().cloned());
        self.take_up(found, context);
        if let Some((rival, ghost)) = challenge {
            self.open_challenge(rival, ghost, context);
        }
        true
    }

    /// Changes to the game that another tab, or an import, has put in progress.
    pub fn follow_pointer(&mut self, context: &mut Context) -> bool {
        self.archive.read_storage(context);
        let pointer = self.current.pointer();
        let in_progress = context.storage().get(&pointer).filter(|key| key != self.current.key());
        let next = in_progress.and_then(|key| self.load(&key, context));
        let Some(next) = next.filter(|next| next.pointer() == pointer) else { return false };
        if self.game().cursor() > 0 {
            context
                .tell(text!(
                    "Another tab has changed to a different game.",
                    "別のタブでほかのゲームに切り替わりました。"
                ))
                .offering(
                    text!("Bring mine back", "前のゲームに戻る"),
                    HistoryCommand::Resume(self.current.key().to_owned()),
                );
        }
        self.current = next;
        true
    }

    pub fn on_written(&mut self, write: RequestId, is_stored: bool, context: &mut Context) {
        self.archiver.on_written(write, is_stored, &mut self.archive, context);
    }

    pub fn on_recovery(&mut self) {
        self.archiver.on_recovery();
    }

    pub fn update(&mut self, context: &mut Context) {
        self.archiver.update(&mut self.archive, context);
    }
}
