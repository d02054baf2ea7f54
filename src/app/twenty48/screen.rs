//! The 2048 screen: its owners, and the routing of commands between them.

use super::archive::{Archive, GameKind, chosen_kind};
use super::coach::{Coach, Ruling};
use super::command::{Command, RowCommand};
use super::context::{Context, Errand, News};
use super::current::{Change, Current};
use super::history_panel::HistoryPanel;
use super::ids::Id;
use super::links::{self, Destination, Links};
use super::pacing::Pacing;
use super::record::{MAX_MOVES, MAX_SEED_BYTES, Replay};
use super::swipe::Swipe;
use super::tabletop::{Message, Mode, Tabletop};
use super::view::GameView;
use super::{keys, markup, words};
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::stored::settings::{Home, ScreenName, Setting};
use crate::app::surround::{Markup, Tab};
use crate::app::ui::input::{Key, Pointer};
use crate::app::ui::surface::View;
use crate::app::ui::text::{Text, date, text};
use crate::twenty48::{Board, Direction, Game, Rules, Setup, Turn, seed_from_number};

/// A linked replay shows its first board for this long.
const REPLAY_DELAY_MS: f64 = 600.0;

/// The 2048 screen.
pub struct GameScreen {
    archive: Archive,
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
    const TABS: &'static [(Tab, Id)] = markup::TABS;

    fn new(context: &mut Context) -> Self {
        Archive::recover(context);
        let mut archive = Archive::read(context);
        let mut current = Current::resume(&mut archive, context);
        current.take_up(&mut archive, context);
        Self {
            archive,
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
            Command::Seek(cursor) => self.watch(self.shown_game().clone(), cursor),
            Command::Branch => self.branch(context),
            Command::Leave => {
                self.enter(Mode::Play);
                self.links.drop_linked_view(context);
                context.focus(Id::Board);
            }
            Command::Edit => {
                self.enter(Mode::Edit { board: *self.board(), cell: 0 });
                context.set_panel(None);
                context.focus(Id::Board);
            }
            Command::EditTile(change) => self.tabletop.change_tile(change, context),
            Command::CopyReplayLink => self.links.copy_replay(self.tabletop.game(self.current.game()), context),
            Command::CopyStartLink => self.links.copy_start(self.tabletop.game(self.current.game()).setup(), context),
            Command::Download => links::download(self.shown_game(), context),
            Command::Review => {
                self.coach.begin_review(self.shown_game().clone(), context);
                context.set_panel(Some(Tab::Advice));
                context.focus(Id::Review);
            }
            Command::CancelReview => self.coach.cancel_review(),
            Command::ListMore => self.history.list_more(),

            Command::Row(RowCommand::Watch(key)) => {
                if let Some(stored) = Current::load(&key, &mut self.archive, context) {
                    self.watch(stored.into_game(), 0);
                    self.pacing.start(context.now());
                    context.set_panel(Some(Tab::Replay));
                }
            }
            Command::Row(RowCommand::Resume(key)) => {
                if let Some(stored) = Current::load(&key, &mut self.archive, context) {
                    self.switch_to(stored, context);
                }
            }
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
            Some(command) => self.run(command, context),
            None => {
                if self.tabletop.is_in_play() && keys::is_invalid_input(key) {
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
            News::WeightsProgress(share) => self.coach.weights_progress(share),
            News::WeightsAttached => self.coach.weights_attached(context),
            News::WeightsFailed => self.coach.weights_failed(),
            News::StorageChanged => {
                self.reconcile(context);
                self.archive = Archive::read(context);
            }
        }
    }

    fn follow(&mut self, route: &Route, context: &mut Context) {
        match self.links.follow(route, context) {
            Destination::Replay(text) => self.open_replay(&text, context),
            Destination::Seed(seed, kind) => self.open_seed(&seed, kind, context),
            Destination::Current if chosen_kind(context) == self.current.kind() => {}
            Destination::Current => {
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

    /// On a device with no game under way, an imported game in progress is the one that the user came for.
    fn follow_import(&mut self, context: &mut Context) {
        self.archive = Archive::read(context);
        if !self.current.game().moves().is_empty() {
            return;
        }
        let games = self.archive.of_kind(chosen_kind(context));
        let unfinished = games.filter(|(_, game)| game.summary.cursor > 0 && !game.summary.is_over);
        let Some(key) = unfinished.map(|(key, _)| key.clone()).next_back() else { return };
        if let Some(imported) = Current::load(&key, &mut self.archive, context) {
            self.take_up(imported, context);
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

    /// Lets held moves through or stops them, and asks for the advice that is wanted.
    fn keep_up(&mut self, context: &mut Context) {
        if !context.is_shown() {
            return;
        }
        let is_coaching = context.settings().coach() && self.tabletop.is_in_play();
        while let Some(ruling) = self.coach.next_ruling(self.current.game().board(), is_coaching) {
            match ruling {
                Ruling::Play(direction) => self.change(Change::Play { direction, is_helped: is_coaching }, context),
                Ruling::Stop(direction) => {
                    self.note_help(context);
                    self.tabletop.say(Message::Warning(direction));
                }
            }
        }
        let is_autoplaying = self.tabletop.is_in_play() && self.pacing.is_moving();
        if is_autoplaying || is_coaching || self.tabletop.message().shows_advice() {
            self.coach.want_advice(self.tabletop.board(self.current.game()), context);
        }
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

    fn hint(&mut self, context: &mut Context) {
        if self.edited_cell().is_some() || self.shown_game().over() {
            return;
        }
        if self.tabletop.is_in_play() {
            self.note_help(context);
        }
        self.tabletop.say(Message::Hint);
        self.pacing.stop();
    }

    fn autoplay(&mut self, context: &mut Context) {
        let Some(advice) = self.coach.advice_for(self.current.game().board()) else { return };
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
        let game = self.shown_game();
        let is_part_way = !self.tabletop.is_in_play() && game.cursor() < game.moves().len();
        self.watch(game.clone(), if is_part_way { game.cursor() } else { 0 });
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
        let seeded = Current::seeded(setup, &mut self.archive, context);
        self.put_aside_for(seeded, context);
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
            Mode::Edit { board, .. } => {
                let seed = seed_from_number(context.entropy().number());
                Game::new(Setup::from_position(&seed, self.current.game().setup().rules, *board))
            }
        };
        self.switch_to(Current::branch(game, context), context);
    }

    fn switch_to(&mut self, next: Current, context: &mut Context) {
        self.put_aside_for(next, context);
        self.links.clear_address(context);
    }

    fn put_aside_for(&mut self, next: Current, context: &mut Context) {
        let old = &self.current;
        if old.key() != next.key() && old.kind() == next.kind() && old.game().cursor() > 0 && !old.game().over() {
            context.offer(
                text!("Your last game is kept under History.", "前のゲームは「記録」に残っています。"),
                text!("Bring it back", "前のゲームに戻る"),
                Command::Row(RowCommand::Resume(old.key().to_owned())),
            );
        }
        context.announce(words::announce(next.game(), None));
        self.take_up(next, context);
    }

    fn take_up(&mut self, next: Current, context: &mut Context) {
        self.current = next;
        self.current.take_up(&mut self.archive, context);
        self.enter(Mode::Play);
    }
}
