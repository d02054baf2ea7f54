//! The 2048 screen: its owners, and the routing of commands between them.

use super::archive::{Archive, Knowledge, chosen_kind};
use super::coach::{Coach, Ruling};
use super::command::{Command, RowCommand};
use super::context::{Context, Errand, News};
use super::current::{Change, Current};
use super::history_panel::HistoryPanel;
use super::ids::Id;
use super::links::{self, Destination, Links};
use super::pacing::Pacing;
use super::record::{GameKind, KEY_START, MAX_MOVES, MAX_SEED_BYTES, Replay, as_played, pointer};
use super::shelving::Shelving;
use super::swipe::Swipe;
use super::tabletop::{Message, Mode, Tabletop};
use super::view::GameView;
use super::{keys, markup, words};
use crate::app::context::clipboard_refusal;
use crate::app::requests::RequestId;
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::stored::database::Reading;
use crate::app::stored::keys::SET_ASIDE;
use crate::app::stored::settings::{Home, ScreenName, Setting};
use crate::app::surround::{Markup, Tab};
use crate::app::ui::input::{Key, Pointer};
use crate::app::ui::surface::View;
use crate::app::ui::text::{Text, date, text};
use crate::twenty48::{Board, Direction, Game, Rules, Setup, Turn, seed_from_number};

/// A linked replay shows its first board for this long.
const REPLAY_DELAY_MS: f64 = 600.0;

enum Wish {
    Stored(String),
    Seeded(Setup),
}

/// The 2048 screen.
pub struct GameScreen {
    archive: Archive,
    shelving: Shelving,
    /// What was asked for before the database had been read, and may turn out to be there.
    wish: Option<Wish>,
    current: Current,
    tabletop: Tabletop,
    pacing: Pacing,
    coach: Coach,
    swipe: Swipe,
    links: Links,
    history: HistoryPanel,
}

impl Screen for GameScreen {
    type Command = Command;
    type Errand = Errand;
    type News = News;
    type Id = Id;

    const NAME: ScreenName = ScreenName::Twenty48;
    const HOME: Home = Home::Twenty48;
    const MARKUP: Markup = markup::MARKUP;
    const RECORDS: &'static [&'static str] = &[KEY_START, SET_ASIDE];
    const TABS: &'static [(Tab, Id)] = markup::TABS;

    fn new(context: &mut Context) -> Self {
        let mut archive = Archive::new(context);
        let in_progress = pointer(chosen_kind(context));
        let wish = context.storage().get(&in_progress).map(Wish::Stored);
        let mut current = Current::resume(&mut archive, context);
        current.take_up(&mut archive, context);
        Self {
            archive,
            shelving: Shelving::default(),
            wish,
            current,
            tabletop: Tabletop::default(),
            pacing: Pacing::default(),
            coach: Coach::default(),
            swipe: Swipe::default(),
            links: Links::default(),
            history: HistoryPanel::default(),
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Slide(direction) => self.slide(direction, context),
            Command::PlayAnyway => {
                if let Message::Warning(direction) = self.tabletop.message() {
                    self.slide(direction, context);
                }
            }
            Command::Undo => self.step_through(Change::Undo, Direction::Left, context),
            Command::Redo => self.step_through(Change::Redo, Direction::Right, context),
            Command::New => self.switch_to(Current::fresh(context), context),
            Command::Quit => {
                self.enter(Mode::Play);
                self.tabletop.say(Message::Farewell);
            }
            Command::Continue => self.tabletop.say(Message::None),
            Command::Daily => self.open_seed(&format!("daily-{}", date(context.epoch())), (4, Rules::Classic), context),
            Command::OpenSeed(seed) if seed.trim().is_empty() => {}
            Command::OpenSeed(seed) => self.open_seed(seed.trim(), chosen_kind(context), context),
            Command::Hint => self.hint(context),
            Command::ToggleReplay => self.toggle_replay(context),
            Command::ToggleAutoplay => self.toggle_autoplay(context),
            Command::SetPace(pace) => self.pacing.set_pace(pace),
            Command::Seek(cursor) => self.watch(self.replayed_game(), cursor),
            Command::Branch => self.branch(context),
            Command::Leave => {
                self.enter(Mode::Play);
                self.links.drop_linked_view(context);
                context.focus(Id::Board);
            }
            Command::Edit => {
                self.enter(Mode::Edit { board: *self.board(), cell: 0, rules: self.shown_rules() });
                context.set_panel(None);
                context.focus(Id::Board);
            }
            Command::EditTile(change) => self.tabletop.change_tile(change, context),
            Command::CopyReplayLink => self.links.copy_replay(&self.replayed_game(), context),
            Command::CopyStartLink => self.links.copy_start(self.tabletop.game(self.current.game()).setup(), context),
            Command::Download => links::download(&self.replayed_game(), context),
            Command::Review => {
                self.coach.retry_weights(context);
                self.coach.begin_review(self.replayed_game(), context);
                context.set_panel(Some(Tab::Advice));
                context.focus(Id::Review);
            }
            Command::CancelReview => self.coach.cancel_review(),
            Command::FetchWeights => self.coach.retry_weights(context),
            Command::ListMore => self.history.list_more(),
            Command::Undelete => self.archive.undelete(context),

            Command::Row(RowCommand::Watch(key)) => {
                if let Some(stored) = Current::load(&key, &mut self.archive, context) {
                    self.watch(as_played(stored.game()), 0);
                    self.pacing.start(context.now());
                    context.set_panel(Some(Tab::Replay));
                }
            }
            Command::Row(RowCommand::Resume(key)) => {
                if let Some(stored) = Current::load(&key, &mut self.archive, context) {
                    self.switch_to(stored, context);
                }
            }
            Command::Row(RowCommand::Delete(key)) if key == self.current.key() => {}
            Command::Row(RowCommand::Delete(key)) => self.archive.delete(key, context),
            Command::Row(RowCommand::ShowMove(index) | RowCommand::RetryMove(index)) => {
                let Some(review) = self.coach.review() else { return };
                self.watch(review.game().clone(), index);
                if matches!(command, Command::Row(RowCommand::RetryMove(_))) {
                    self.branch(context);
                }
                self.tabletop.say(Message::Hint);
            }
            Command::Row(RowCommand::EditCell(cell)) => self.tabletop.press_cell(cell, context),
        }
    }

    fn press(&mut self, key: &Key, context: &mut Context) -> bool {
        match keys::command(key, self.tabletop.mode()) {
            // Held down, it would bury the game that the user may want back.
            Some(Command::New) if key.repeat => {}
            // Only a new press shows that the warning has been seen.
            Some(Command::Slide(_)) if key.repeat && matches!(self.tabletop.message(), Message::Warning(_)) => {}
            Some(command) => self.run(command, context),
            None => {
                let has_more_to_say = self.current.game().over() || self.tabletop.message().has_buttons();
                if self.tabletop.is_in_play() && keys::is_invalid_input(key) && !has_more_to_say {
                    self.tabletop.say(Message::InvalidInput);
                }
                return false;
            }
        }
        true
    }

    fn point(&mut self, pointer: Pointer, context: &mut Context) {
        if let Some(direction) = self.swipe.follow(pointer) {
            self.run(Command::Slide(direction), context);
        }
    }

    fn hear(&mut self, news: News, context: &mut Context) {
        match news {
            News::Answer(answer) => {
                self.coach.receive(answer, context);
                if self.pacing.is_flat_out() {
                    self.autoplay(context);
                }
            }
            News::WorkerDied => {
                // Whatever wants advice must stop asking.
                self.coach.lose_worker(context);
                self.pacing.stop();
                self.tabletop.say(Message::None);
                context.choose(Setting::Coach(false));
            }
            News::WeightsProgress(share) => self.coach.weights_progress(share, context),
            News::WeightsAttached => self.coach.weights_attached(context),
            News::WeightsFailed => self.coach.weights_failed(context),
        }
    }

    fn read_records(&mut self, reading: Reading, context: &mut Context) {
        if reading.start.starts_with(SET_ASIDE) {
            return self.archive.recover(reading, context);
        }
        self.archive.read_database(reading, context);
        self.reconcile(context);
        let wish = self.wish.take_if(|_| self.archive.knowledge() == Knowledge::Read);
        let wished = match wish.filter(|_| self.current.is_unplayed()) {
            Some(Wish::Stored(key)) if key != self.current.key() => Current::load(&key, &mut self.archive, context),
            Some(Wish::Seeded(setup)) => Some(Current::seeded(setup, &mut self.archive, context)),
            _ => None,
        };
        if let Some(wished) = wished.filter(|wished| !wished.is_unplayed() && wished.kind() == self.current.kind()) {
            self.swap_for(wished);
            self.current.take_up(&mut self.archive, context);
        }
    }

    fn note_written(&mut self, write: RequestId, is_stored: bool, context: &mut Context) {
        self.shelving.note_written(write, is_stored, &mut self.archive, context);
    }

    fn note_recovery(&mut self) {
        self.shelving.note_recovery();
    }

    fn note_copied(&mut self, is_copied: bool, context: &mut Context) {
        if is_copied { context.tell_of_copy() } else { context.warn(clipboard_refusal()) }
    }

    fn follow(&mut self, route: &Route, context: &mut Context) {
        let destination = self.links.follow(route, context);
        if matches!(destination, Destination::BackFromLink) && matches!(self.tabletop.mode(), Mode::Watch(_)) {
            self.enter(Mode::Play);
        }
        match destination {
            Destination::Replay(text) => self.open_replay(&text, context),
            Destination::Seed(seed, kind) => self.open_seed(&seed, kind, context),
            _ if chosen_kind(context) == self.current.kind() => {}
            Destination::BackFromLink | Destination::Current => {
                let chosen = Current::resume(&mut self.archive, context);
                self.take_up(chosen, context);
            }
        }
        links::warn_of_ignored_option(route, context);
    }

    fn follow_settings(&mut self, context: &mut Context) {
        if chosen_kind(context) != self.current.kind() {
            let chosen = Current::resume(&mut self.archive, context);
            self.switch_to(chosen, context);
        }
        self.coach.forget_advice();
        if self.tabletop.is_in_play() {
            self.links.drop_linked_view(context);
        }
    }

    /// Goes on with the moves that another tab has made, or with the game that it or an import has put in progress.
    fn follow_storage(&mut self, context: &mut Context) {
        self.reconcile(context);
        self.archive.read_storage(context);
        let in_progress = context.storage().get(&pointer(self.current.kind())).filter(|key| key != self.current.key());
        let next = in_progress.and_then(|key| Current::load(&key, &mut self.archive, context));
        let Some(next) = next.filter(|next| next.kind() == self.current.kind()) else { return };
        if self.current.game().cursor() > 0 {
            context.offer(
                text!("Another tab has changed to a different game.", "別のタブでほかのゲームに切り替わりました。"),
                text!("Bring mine back", "前のゲームに戻る"),
                Command::Row(RowCommand::Resume(self.current.key().to_owned())),
            );
        }
        self.swap_for(next);
        if self.tabletop.is_in_play() {
            self.links.clear_address(context);
        }
    }

    fn hide(&mut self, _context: &mut Context) {
        self.pacing.stop();
        self.swipe = Swipe::default();
    }

    fn tick(&mut self, context: &mut Context) {
        if self.tabletop.is_in_play() {
            return self.autoplay(context);
        }
        let moves = self.pacing.take_replay_moves(context.now());
        if moves > 0 && !self.tabletop.skip_ahead(moves) {
            self.pacing.stop();
        }
    }

    fn keep_up(&mut self, context: &mut Context) {
        if context.is_shown() {
            self.consult(context);
        }
        self.coach.keep_up(context);
        self.shelving.keep_up(&mut self.archive, context);
    }

    fn wants_tick(&self, _context: &Context) -> bool {
        self.pacing.is_moving()
    }

    fn more_button(&self) -> Id {
        if self.tabletop.is_in_play() { Id::GameMore } else { Id::WatchMore }
    }

    fn show(&self, view: &mut View, context: &Context) {
        let Self { archive, current, tabletop, pacing, coach, links, history, .. } = self;
        GameView { archive, current, tabletop, pacing, coach, links, history }.show(view, context);
    }
}

impl GameScreen {
    /// The game that is shown: the one in hand, or the one being watched.
    pub fn shown_game(&self) -> &Game {
        self.tabletop.game(self.current.game())
    }

    /// The board that is shown.
    pub fn board(&self) -> &Board {
        self.tabletop.board(self.current.game())
    }

    /// The move that made that board, if it is worth animating.
    pub fn turn(&self) -> Option<&Turn> {
        self.tabletop.turn()
    }

    /// The cell that the position editor has chosen.
    pub fn edited_cell(&self) -> Option<usize> {
        self.tabletop.edited_cell()
    }

    /// What a replay, a link or a review of the game shown is of.
    fn replayed_game(&self) -> Game {
        if let Mode::Watch(game) = self.tabletop.mode() { Game::clone(game) } else { as_played(self.current.game()) }
    }

    fn shown_rules(&self) -> Rules {
        self.tabletop.kind(self.current.game()).1
    }

    /// A direction from the player. It ends autoplay at once.
    fn slide(&mut self, direction: Direction, context: &mut Context) {
        self.pacing.stop();
        if !self.tabletop.is_in_play() {
            self.tabletop.steer(direction, context);
        } else if self.tabletop.message() == Message::Warning(direction) {
            self.change(Change::Play { direction, is_helped: true }, context);
        } else if context.settings().coach() {
            self.tabletop.say(Message::None);
            self.coach.hold(direction);
        } else {
            self.change(Change::Play { direction, is_helped: false }, context);
        }
    }

    fn step_through(&mut self, in_play: Change, in_replay: Direction, context: &mut Context) {
        self.pacing.stop();
        self.coach.drop_held();
        match self.tabletop.mode() {
            Mode::Play => self.change(in_play, context),
            Mode::Watch(_) => self.tabletop.steer(in_replay, context),
            Mode::Edit { .. } => {}
        }
    }

    /// Changes the game in hand, after catching up with other tabs.
    fn change(&mut self, change: Change, context: &mut Context) {
        if matches!(change, Change::Play { .. }) && self.current.game().cursor() >= MAX_MOVES {
            self.pacing.stop();
            return context.warn(text!(
                "This game has reached the limit of 4,000,000 moves.",
                "このゲームは上限の400万手に達しました。"
            ));
        }
        self.reconcile(context);
        self.tabletop.say(Message::None);
        let Some(changed) = self.current.change(change, &mut self.archive, context) else { return };
        if changed.has_just_won {
            self.tabletop.say(Message::Won);
        }
        context.announce(words::announce(self.current.game(), changed.turn.as_ref()));
        self.tabletop.animate(changed.turn);
        self.links.forget_made();
    }

    fn reconcile(&mut self, context: &mut Context) {
        if self.current.reconcile(&mut self.archive, context) {
            self.tabletop.say(Message::None);
            self.tabletop.animate(None);
        }
    }

    fn note_help(&mut self, context: &mut Context) {
        self.reconcile(context);
        self.current.note_help(&mut self.archive, context);
    }

    /// Lets held moves through or stops them, and asks for the advice that is wanted.
    fn consult(&mut self, context: &mut Context) {
        let is_coaching = context.settings().coach() && self.tabletop.is_in_play();
        while let Some(ruling) = self.coach.next_ruling(self.current.game(), is_coaching, context) {
            match ruling {
                Ruling::Play { direction, is_helped } => self.change(Change::Play { direction, is_helped }, context),
                Ruling::Stop(direction) => {
                    self.note_help(context);
                    self.tabletop.say(Message::Warning(direction));
                }
            }
        }
        let board = *self.board();
        let advice = self.coach.advice_for(&board, self.shown_rules());
        match (self.tabletop.message(), self.tabletop.mode()) {
            // The trained evaluator may not share the opinion of the built-in one.
            (Message::Warning(direction), _) if advice.is_some_and(|advice| !advice.objects_to(direction)) => {
                self.tabletop.say(Message::None)
            }
            (Message::Hint, Mode::Watch(game)) => self.current.note_help_in(game, &mut self.archive, context),
            _ => {}
        }
        let is_autoplaying = self.tabletop.is_in_play() && self.pacing.is_moving();
        if is_autoplaying || is_coaching || self.tabletop.message().shows_advice() {
            self.coach.want_advice(&board, self.shown_rules(), context);
        }
    }

    fn hint(&mut self, context: &mut Context) {
        if self.edited_cell().is_some() || self.shown_game().over() {
            return;
        }
        if self.tabletop.is_in_play() {
            self.note_help(context);
        }
        self.coach.retry_weights(context);
        self.tabletop.say(Message::Hint);
        self.pacing.stop();
    }

    fn autoplay(&mut self, context: &mut Context) {
        let Some(advice) = self.coach.advice_for(self.current.game().board(), self.current.kind().1) else { return };
        // Under console rules a board that cannot slide may still take a tile.
        let direction = advice.best().unwrap_or(Direction::Left);
        if !self.tabletop.is_in_play() || !self.pacing.take_autoplay_move(context.now()) {
            return;
        }
        self.change(Change::Play { direction, is_helped: true }, context);
        self.tabletop.say(Message::None);
        context.announce(Text::default());
        if !self.pacing.is_animated() {
            self.tabletop.animate(None);
        }
        if self.current.game().over() {
            self.pacing.stop();
        }
    }

    fn toggle_autoplay(&mut self, context: &mut Context) {
        if self.pacing.is_moving() && self.tabletop.is_in_play() {
            return self.pacing.stop();
        }
        self.enter(Mode::Play);
        if !self.current.game().over() {
            self.pacing.start(context.now());
        }
    }

    fn toggle_replay(&mut self, context: &mut Context) {
        if self.pacing.is_moving() && !self.tabletop.is_in_play() {
            return self.pacing.stop();
        }
        let game = self.replayed_game();
        let cursor = if game.cursor() < game.moves().len() { game.cursor() } else { 0 };
        self.watch(game, cursor);
        self.pacing.start(context.now());
    }

    fn enter(&mut self, mode: Mode) {
        self.tabletop = Tabletop::new(mode);
        self.pacing.stop();
        self.coach.drop_held();
        self.links.forget_made();
    }

    fn watch(&mut self, mut game: Game, cursor: usize) {
        game.seek(cursor);
        self.enter(Mode::Watch(Box::new(game)));
    }

    fn open_replay(&mut self, text: &str, context: &mut Context) {
        match Replay::decode(text).and_then(|replay| replay.game()) {
            Ok(game) => {
                self.watch(game, 0);
                if !context.environment().reduced_motion {
                    self.pacing.start(context.now() + REPLAY_DELAY_MS);
                }
            }
            Err(why) => context.warn(why.explain(text!("The replay or data", "このリプレイまたはデータ"))),
        }
    }

    fn open_seed(&mut self, seed: &str, (size, rules): GameKind, context: &mut Context) {
        let setup = if seed.len() <= MAX_SEED_BYTES { Setup::new(seed, rules, size).ok() } else { None };
        let Some(setup) = setup else {
            return context.warn(text!("A seed can be at most 256 bytes long.", "シードは256バイトまでです。"));
        };
        let seeded = Current::seeded(setup.clone(), &mut self.archive, context);
        self.put_aside_for(seeded, context);
        if self.archive.knowledge() != Knowledge::Read {
            self.wish = Some(Wish::Seeded(setup));
        }
        self.links.name_seed(self.current.game().setup(), context);
    }

    /// Starts a new game from the board shown. The game that it came from stays whole.
    fn branch(&mut self, context: &mut Context) {
        let game = match self.tabletop.mode() {
            Mode::Play => return,
            Mode::Watch(game) => Game::clone(game),
            Mode::Edit { board, .. } if board.top_tile() == 0 => {
                return context.tell(text!("Put at least one tile on the board.", "タイルを1つ以上置いてください。"));
            }
            Mode::Edit { board, rules, .. } => {
                let seed = seed_from_number(context.entropy().number());
                Game::new(Setup::from_position(&seed, *rules, *board))
            }
        };
        self.switch_to(Current::branch(game, context), context);
    }

    fn switch_to(&mut self, next: Current, context: &mut Context) {
        self.put_aside_for(next, context);
        self.links.clear_address(context);
    }

    fn put_aside_for(&mut self, next: Current, context: &mut Context) {
        // Each kind has its own game in progress, so the one that makes way may not be the one in hand.
        let displaced = context.storage().get(&pointer(next.kind())).filter(|key| key != next.key());
        let is_under_way =
            |key: &String| self.archive.get(key).is_some_and(|game| game.summary.cursor > 0 && !game.summary.is_over);
        if let Some(key) = displaced.filter(is_under_way) {
            self.shelving.put_aside(&key, context);
        }
        context.announce(words::announce(next.game(), None));
        self.take_up(next, context);
    }

    fn take_up(&mut self, next: Current, context: &mut Context) {
        self.current = next;
        self.current.take_up(&mut self.archive, context);
        self.wish = None;
        self.shelving.look_again();
        self.enter(Mode::Play);
    }

    /// Changes the game in hand unasked, which leaves a replay or the editor as it is.
    fn swap_for(&mut self, next: Current) {
        self.current = next;
        if self.tabletop.is_in_play() {
            self.enter(Mode::Play);
        }
    }
}
