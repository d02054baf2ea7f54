//! Stores this tab's field, for a reload and for restarting the worker.

use super::browser_tab::{BrowserTab, ClosingNote};
use super::field_key::{FIELD_KEY_START, FieldKey};
use super::format::{Retention, StoredField};
use super::recent::RecentFields;
use super::schedule::{FieldState, SaveSchedule};
use crate::app::life::field::ConnectionState;
use crate::app::life::files::PendingPattern;
use crate::app::life::worker::{CameraAim, FieldRecord};
use crate::app::life::{Context, LifeScreen};
use crate::app::shell::RequestId;
use crate::app::stored::{Extent, RecordSet};
use crate::app::ui::text;

/// Fewer edits than this are only play.
const EDITS_WORTH_KEEPING: u32 = 20;

/// The record that the field was last stored as, or was read from.
#[derive(Clone, Copy, Default, PartialEq)]
enum LatestCopy {
    /// The database has not yet said which fields it has.
    #[default]
    Unknown,
    /// This record has been chosen to start with, and has not come.
    Reading(FieldKey),
    None,
    /// The record is another tab's, or is of a field that has been replaced. It must be left as it is.
    Borrowed(FieldKey),
    /// The next copy replaces this record.
    Own(FieldKey),
}

#[derive(Default)]
pub struct Autosave {
    pub tab: BrowserTab,
    pub recent: RecentFields,
    pub schedule: SaveSchedule,
    latest: LatestCopy,
    /// The bytes of the latest record. A restarted worker starts from them.
    record: Vec<u8>,
    /// The fingerprint of the field that an exhibit last took the place of. The worker has that field too.
    home: Option<u32>,
    /// The `home` from before a reload, until another pattern is opened. Only the database has that field.
    inherited_home: Option<u32>,
    /// The records that were chosen to start with, and could not be read.
    unreadable: Vec<FieldKey>,
    /// The key of a recent field that is being read, to be opened.
    reopening: Option<String>,
    writing: Option<RequestId>,
    /// Whether the database refused the last copy.
    is_refused: bool,
    /// The unconfirmed writes that hold a replaced field which the user had edited.
    replaced_writes: Vec<RequestId>,
    has_told_of_size: bool,
    /// How many different edits this page has stored.
    edited_copies: u32,
}

impl Autosave {
    pub fn new(context: &mut Context) -> Self {
        let tab = BrowserTab::open(context);
        Self { inherited_home: tab.last_closing().and_then(|closing| closing.home), tab, ..Self::default() }
    }

    /// Returns the record of the user's own field, if an exhibit has been edited and stored in its place.
    pub fn home_key(&self) -> Option<FieldKey> {
        self.recent.with_fingerprint(self.inherited_home?).filter(|key| key.retention != Retention::Spare)
    }

    pub fn forget_home_key(&mut self) {
        self.inherited_home = None;
    }

    /// Asks for a recent field, which is opened when it comes.
    pub fn reopen(&mut self, key: String, context: &mut Context) {
        context.read_records(&key);
        self.reopening = Some(key);
    }

    pub fn latest(&self) -> Option<FieldKey> {
        if let LatestCopy::Borrowed(key) | LatestCopy::Own(key) = self.latest { Some(key) } else { None }
    }

    /// Whether it is still to be learnt which field this tab starts with.
    fn is_undecided(&self) -> bool {
        matches!(self.latest, LatestCopy::Unknown | LatestCopy::Reading(_))
    }

    /// Returns the field that this tab should have started with, if it has had to start without.
    pub fn read(&mut self, reading: &RecordSet, has_started: bool, context: &mut Context) -> Option<StoredField> {
        self.recent.read(reading, context);
        match self.latest {
            LatestCopy::Unknown if reading.covers(FIELD_KEY_START) => self.choose_first(context),
            LatestCopy::Reading(key) if reading.extent == Extent::Whole && reading.covers(&key.to_string()) => {
                let name = key.to_string();
                let Some((key, record)) = self.recent.key(&name).zip(reading.get(&name)) else {
                    // It is damaged, or its tab has just replaced it with a later copy.
                    self.unreadable.push(key);
                    self.latest = LatestCopy::Unknown;
                    context.read_part(FIELD_KEY_START, Extent::Keys);
                    return None;
                };
                let is_own = key.time > 0 && key.tab == self.tab.id && !has_started;
                self.latest = if is_own { LatestCopy::Own(key) } else { LatestCopy::Borrowed(key) };
                self.record = record.to_vec();
                self.schedule.copy_again();
                return self.field().filter(|_| has_started);
            }
            _ => {}
        }
        None
    }

    /// Chooses this tab's field by the keys, and asks for that record alone.
    fn choose_first(&mut self, context: &mut Context) {
        self.unreadable.iter().for_each(|&key| self.recent.forget(key));
        let last = self.tab.last_closing().and_then(|closing| self.recent.key(&closing.key));
        let of_this_tab = self.tab.inherited.as_ref().and_then(|note| self.recent.latest(Some(note.tab)));
        let chosen = last.or(of_this_tab).or(self.recent.latest(None));
        self.latest = chosen.map_or(LatestCopy::None, LatestCopy::Reading);
        match chosen {
            Some(key) => context.read_records(&key.to_string()),
            None => self.schedule.copy_again(),
        }
    }

    /// The field to start a worker with.
    pub fn field(&self) -> Option<StoredField> {
        let name = self.latest()?.to_string();
        let mut stored = StoredField::decode(&self.record).ok()?;
        if let Some(view) = self.tab.last_closing().filter(|last| last.key == name).and_then(|last| last.view) {
            stored.view = view.checked();
        }
        Some(stored)
    }

    /// Returns the field that is being reopened, if these records are the answer to that read.
    pub fn finish_reopen(&mut self, reading: &RecordSet, context: &mut Context) -> Option<StoredField> {
        let key = self.reopening.take_if(|key| *key == reading.start && reading.extent == Extent::Whole)?;
        let stored = reading.get(&key).and_then(|bytes| StoredField::decode(bytes).ok());
        if stored.is_none() {
            context.warn(text!(
                "That field could not be read. Try again.",
                "その盤面を読めませんでした。もう一度お試しください。"
            ));
        }
        stored
    }

    /// The worker could not open the field, which stays under Recent. Returns whether there was one.
    pub fn give_up_field(&mut self) -> bool {
        let had_field = self.latest().is_some();
        if had_field {
            self.latest = LatestCopy::None;
        }
        had_field
    }

    /// Whether a reload now would lose an edit that was made a while ago.
    pub fn is_saving(&self, context: &Context) -> bool {
        context.environment().has_storage && self.schedule.is_saving(context.now())
    }

    /// Stores the field at once, since the page may be gone when the next copy falls due.
    pub fn hurry(&mut self) {
        // Other tabs may have deleted the record meanwhile, to make room.
        if self.latest().is_some_and(|key| self.recent.key(&key.to_string()).is_none()) {
            self.schedule.copy_again();
        }
        self.schedule.is_urgent = true;
    }

    /// The worker has written a copy, or could not.
    pub fn receive(&mut self, record: Option<FieldRecord>, context: &mut Context) {
        self.schedule.on_answer(context.now());
        if record.is_none() && !self.has_told_of_size {
            context.warn(text!(
                "The field is too large to be kept over a reload.",
                "盤面が大きすぎるため、再読み込み後には復元できません。"
            ));
        }
        self.has_told_of_size = record.is_none();
        // While the stored field cannot be read, the opening scene must not become the one that a reload brings.
        if let Some(record) = record.filter(|record| !self.is_undecided() || record.retention != Retention::Spare) {
            self.write(record, context);
        }
    }

    /// The field has been replaced. Its last copy stays, under Recent.
    pub fn store_replaced(&mut self, last_copy: Option<FieldRecord>, context: &mut Context) {
        if let Some(record) = last_copy {
            self.write(record, context);
        }
        let LatestCopy::Own(key) = self.latest else { return };
        self.latest = LatestCopy::Borrowed(key);
        match self.writing {
            _ if key.retention < Retention::Edited => {}
            Some(write) => self.replaced_writes.push(write),
            None if self.is_refused => warn_of_replaced(context),
            None => {}
        }
    }

    fn write(&mut self, record: FieldRecord, context: &mut Context) {
        let earlier = if let LatestCopy::Own(key) = self.latest { Some(key) } else { None };
        self.record = record.bytes.to_vec();
        if record.retention == Retention::Edited {
            self.edited_copies += u32::from(earlier.is_none_or(|earlier| earlier.fingerprint != record.fingerprint));
        }
        if self.edited_copies >= EDITS_WORTH_KEEPING {
            context.note_work_worth_keeping();
        }
        let (key, write) = self.recent.write(record, self.tab.id, earlier, context);
        self.latest = LatestCopy::Own(key);
        self.writing = Some(write);
    }

    pub fn on_written(&mut self, write: RequestId, is_stored: bool, context: &mut Context) {
        if self.writing.take_if(|awaited| *awaited == write).is_some() {
            self.is_refused = !is_stored;
        }
        if !is_stored {
            self.recent.may_be_out_of_date = true;
        }
        if self.replaced_writes.contains(&write) && !is_stored {
            warn_of_replaced(context);
        }
        self.replaced_writes.retain(|awaited| *awaited != write);
    }

    pub fn on_recovery(&mut self) {
        self.is_refused = false;
        self.recent.may_be_out_of_date = false;
    }
}

fn warn_of_replaced(context: &mut Context) {
    context.warn(text!(
        "Storage is blocked or full. Your last field is under Recent, but may be lost when this page closes.",
        "保存領域が使えないか満杯です。前の盤面は「最近の盤面」にありますが、ページを閉じると失われることがあります。"
    ));
}

impl LifeScreen {
    pub(crate) fn read_fields(&mut self, reading: &RecordSet, context: &mut Context) {
        let connection = &self.player.connection;
        let has_started = !matches!(connection.state, ConnectionState::ReadingRecords | ConnectionState::ReadyToStart);
        let is_untouched = !self.opening.has_been_used && !connection.status().can_undo;
        // If the database comes back only after the start, the user may have gone on without it.
        let missed = self.autosave.read(reading, has_started, context).filter(|_| is_untouched);
        if let Some(stored) = self.autosave.finish_reopen(reading, context).or(missed) {
            self.open(PendingPattern::stored(stored), context);
        }
        let is_waiting = reading.has_succeeded && self.autosave.is_undecided();
        if self.player.connection.state == ConnectionState::ReadingRecords && !is_waiting {
            self.player.connection.state = ConnectionState::ReadyToStart;
        }
    }

    pub(crate) fn update_autosave(&mut self, context: &mut Context) {
        if self.autosave.recent.has_large() {
            self.autosave.recent.ask_for_summaries(context);
        }
        if self.home_view_behind_exhibit().is_some() {
            self.autosave.home = self.autosave.latest().map(|key| key.fingerprint);
        }
        let (state, is_bad_moment) = (self.state_to_store(), self.is_bad_moment_to_copy(context));
        self.autosave.schedule.update(&mut self.player.connection, state, is_bad_moment, context);
        if self.autosave.writing.is_none() {
            self.autosave.schedule.on_all_written();
        }
    }

    /// An exhibit is not stored. The home field is, once, since it stands still behind the exhibit.
    fn state_to_store(&self) -> FieldState {
        let present = || (Some(self.player.revision()), self.player.view());
        self.home_view_behind_exhibit().map_or_else(present, |view| (None, view))
    }

    /// Whether the database has accepted or refused the user's field as it is. A large one takes a while to write.
    pub(crate) fn is_field_stored(&self) -> bool {
        self.autosave.writing.is_none() && self.autosave.schedule.has_copied(self.state_to_store().0)
    }

    /// Whether copying a large field now would hold up a long jump, the user's Cancel, or the frame that shows where it
    /// stopped; or would come before the view is known.
    fn is_bad_moment_to_copy(&self, context: &Context) -> bool {
        let is_shown = context.is_shown();
        let awaits_frame = is_shown && self.awaits_frame(context);
        let is_held_up = self.player.connection.status().progress.is_some() || awaits_frame;
        (is_held_up && !(is_shown && self.player.playback.is_playing()))
            || (is_shown && self.player.viewpoint.aim() == CameraAim::Fit)
    }

    /// Leaves a note for the next page in this tab.
    pub(crate) fn on_page_closed(&self, context: &mut Context) {
        let view = Some(self.state_to_store().1);
        // There is no view until the field has started.
        let closing = match self.autosave.latest().filter(|_| self.player.connection.is_running()) {
            Some(key) => {
                let is_visiting = self.player.connection.status().home_view.is_some();
                let home = if is_visiting { self.autosave.home } else { self.autosave.inherited_home };
                ClosingNote { key: key.to_string(), view, home: home.filter(|&home| home != key.fingerprint) }
            }
            None => self.autosave.tab.last_closing().cloned().unwrap_or_default(),
        };
        self.autosave.tab.leave_note(Some(closing), context);
    }
}
