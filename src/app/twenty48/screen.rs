//! The 2048 screen: the table, and the routing between it and the owners that bring games to it and take them away.

use super::alarm::Alarm;
use super::archive::chosen_kind;
use super::command::{Command, RowCommand, TableCommand};
use super::context::{Context, Errand, News};
use super::current::Current;
use super::daily::{self, Calendar};
use super::editor::{Draft, Editor};
use super::history_panel::HistoryPanel;
use super::ids::Id;
use super::links::{self, Destination, Links};
use super::record::{GameKind, KEY_START, REVIEW_KEY_START, Replay, as_played, daily_seed};
use super::swipe::Swipe;
use super::table::Table;
use super::tabletop::{Message, Mode};
use super::view::GameView;
use super::{challenge, keys, markup, position};
use crate::app::context::{Effect, clipboard_refusal};
use crate::app::requests::RequestId;
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::stored::database::Reading;
use crate::app::stored::keys::SET_ASIDE;
use crate::app::stored::settings::{Home, Look, Palette, ScreenName};
use crate::app::surround::{Markup, Tab};
use crate::app::ui::input::{Key, Pointer};
use crate::app::ui::surface::View;
use crate::app::ui::text::text;
use crate::twenty48::{Board, Game, MAX_SEED_BYTES, Rules, Setup, Turn, seed_from_number};

/// A linked replay shows its first board for this long.
const REPLAY_DELAY_MS: f64 = 600.0;

/// The 2048 screen.
pub struct GameScreen {
    table: Table,
    swipe: Swipe,
    links: Links,
    history: HistoryPanel,
    calendar: Calendar,
    alarm: Alarm,
    is_away: bool,
}

impl Screen for GameScreen {
    type Command = Command;
    type Errand = Errand;
    type News = News;
    type Id = Id;

    const NAME: ScreenName = ScreenName::Twenty48;
    const HOME: Home = Home::Twenty48;
    const MARKUP: Markup = markup::MARKUP;
    const LATER_MARKUP: Option<&'static str> = Some("2048-later.html");
    const RECORDS: &'static [&'static str] = &[KEY_START, REVIEW_KEY_START, SET_ASIDE];
    const TABS: &'static [(Tab, Id)] = markup::TABS;

    fn new(context: &mut Context) -> Self {
        Self {
            table: Table::new(context),
            swipe: Swipe::default(),
            links: Links::default(),
            history: HistoryPanel::default(),
            calendar: Calendar::default(),
            alarm: Alarm::default(),
            is_away: false,
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Table(command) => self.table.run(command, context),
            Command::New => self.switch_to(Current::fresh(context), context),
            Command::TryAgain => self.switch_to(self.table.games().retried(context), context),
            Command::Share => self.links.share(self.table.games(), context),
            Command::Quit => {
                self.leave(context);
                self.table.say(Message::Farewell);
            }
            Command::SwitchDaily if self.table.games().is_todays(context) => {
                let other = self.table.games_mut().resumed(context);
                self.switch_to(if other.is_daily() { Current::fresh(context) } else { other }, context);
            }
            Command::Daily | Command::SwitchDaily => self.open_daily(false, context),
            Command::RestartDaily => {
                self.open_daily(true, context);
                if !self.table.games().current().is_unplayed() {
                    self.run(Command::TryAgain, context);
                }
            }
            Command::TurnMonth(step) => self.calendar.turn(step, context),
            Command::OpenSeed(seed) if seed.trim().is_empty() => {}
            Command::OpenSeed(seed) => self.open_seed(seed.trim(), chosen_kind(context), context),
            Command::Branch => self.branch(context),
            Command::Leave => {
                self.leave(context);
                context.focus(Id::Board);
            }
            Command::Edit => self.resume_editing(context),
            Command::EditAfresh => {
                let board = *self.shown_game().board();
                self.edit(Draft { board, rules: self.shown_game().setup().rules }, context);
            }
            Command::OpenPosition(typed) => match position::parse(&typed, context.environment().locale.decomposed) {
                Ok(board) => {
                    let draft = Draft { board, rules: self.table.shown_rules() };
                    // One that the user has built is replaced only when this one is edited.
                    if Draft::stored(context).is_none() {
                        draft.store(context);
                    }
                    context.retire_notice();
                    self.edit(draft, context);
                }
                Err(why) => context.warn(why),
            },
            Command::CopyPosition(notation) => {
                self.links.copy_position(self.table.board(), self.table.shown_rules(), notation, context)
            }
            Command::CopyReplayLink => self.links.copy_replay(&self.table.replayed_game(), context),
            Command::CopyStartLink => self.links.copy_start(self.table.shown_game().setup(), context),
            Command::Download => links::download(&self.table.replayed_game(), context),
            Command::ListMore => self.history.list_more(),
            Command::Undelete => self.table.undelete(context),

            Command::Row(RowCommand::Watch(key)) => {
                if let Some(stored) = self.table.games_mut().load(&key, context) {
                    self.table.watch(as_played(stored.game()), 0);
                    self.table.start(context.now());
                    context.set_panel(Some(Tab::Replay));
                }
            }
            Command::Row(RowCommand::Review(key)) => {
                if let Some(stored) = self.table.games_mut().load(&key, context) {
                    self.table.watch(as_played(stored.game()), stored.game().cursor());
                    self.table.review(context);
                }
            }
            Command::Row(RowCommand::Resume(key)) => {
                if let Some(stored) = self.table.games_mut().load(&key, context) {
                    self.switch_to(stored, context);
                }
            }
            Command::Row(RowCommand::Delete(key)) => self.table.delete(key, context),
            Command::Row(RowCommand::ShowMove(index) | RowCommand::RetryMove(index)) => {
                self.table.show_reviewed(index, context);
                if matches!(command, Command::Row(RowCommand::RetryMove(_))) {
                    self.branch(context);
                }
                self.table.say(Message::Hint);
            }
            Command::Row(RowCommand::EditCell(cell)) => self.table.press_cell(cell, context),
        }
    }

    fn press(&mut self, key: &Key, context: &mut Context) -> bool {
        match keys::command(key, self.table.tabletop().mode(), context.settings().hjkl()) {
            // Held down, it would bury the game that the user may want back.
            Some(Command::New) if key.repeat => {}
            // Only a new press shows that the warning has been seen.
            Some(Command::Table(TableCommand::Slide(_)))
                if key.repeat && matches!(self.table.tabletop().message(), Message::Warning(_)) => {}
            Some(command) => self.run(command, context),
            None if key.key == "Escape" && self.table.card().is_some() && context.panel().is_none() => {
                self.table.run(TableCommand::Continue, context)
            }
            None => {
                let has_more_to_say = self.table.games().game().over()
                    || self.table.card().is_some()
                    || self.table.tabletop().message().has_buttons();
                if self.table.tabletop().is_in_play() && keys::is_invalid_input(key) && !has_more_to_say {
                    self.table.say(Message::InvalidInput);
                }
                return false;
            }
        }
        true
    }

    fn point(&mut self, pointer: Pointer, context: &mut Context) {
        if let Some(direction) = self.swipe.follow(pointer) {
            self.table.run(TableCommand::Slide(direction), context);
        }
    }

    fn hear(&mut self, news: News, context: &mut Context) {
        match news {
            News::Advisor(news) => self.table.hear(news, context),
            News::NotShared(text) => context.request(Effect::Copy(text)),
            News::Pasted(text) => self.run(Command::OpenPosition(text), context),
        }
    }

    fn read_records(&mut self, reading: Reading, context: &mut Context) {
        if reading.start.starts_with(REVIEW_KEY_START) {
            self.table.notebook_mut().read_records(reading);
        } else if self.table.games_mut().read_records(reading, context) {
            self.table.note_swap();
        }
    }

    fn note_written(&mut self, write: RequestId, is_stored: bool, context: &mut Context) {
        self.table.games_mut().note_written(write, is_stored, context);
    }

    fn note_recovery(&mut self) {
        self.table.games_mut().note_recovery();
    }

    fn note_copied(&mut self, is_copied: bool, context: &mut Context) {
        if is_copied {
            return context.tell_of_copy();
        }
        context.warn(clipboard_refusal());
        if self.links.has_made_one() {
            context.set_panel(Some(Tab::Replay));
        }
    }

    fn follow(&mut self, route: &Route, context: &mut Context) {
        let destination = self.links.follow(route, context);
        if matches!(destination, Destination::BackFromLink) && !self.table.tabletop().is_in_play() {
            self.table.enter(Mode::Play);
        }
        match destination {
            Destination::Replay(text) => self.open_replay(&text, context),
            Destination::Seed(seed, kind) => self.open_seed(&seed, kind, context),
            Destination::Daily => self.open_daily(true, context),
            Destination::Challenge(text) => self.open_challenge(&text, context),
            Destination::Position(text, rules) => match position::parse(&text, context.environment().locale.decomposed)
            {
                Ok(board) => self.start_from(Draft { board, rules }, context),
                Err(why) => context.warn(why),
            },
            Destination::Editor => self.resume_editing(context),
            _ if self.table.games().is_at_home(context) => {}
            Destination::BackFromLink | Destination::Current => {
                let chosen = self.table.games_mut().resumed(context);
                self.table.games_mut().take_up(chosen, context);
                self.begin_play(context);
            }
        }
        links::warn_of_ignored_option(route, context);
    }

    fn follow_settings(&mut self, context: &mut Context) {
        if self.table.games().has_other_kind_been_chosen(context) {
            let chosen = self.table.games_mut().resumed(context);
            self.switch_to(chosen, context);
        }
        self.table.forget_advice();
        if self.table.tabletop().is_in_play() {
            self.links.drop_linked_view(context);
        }
    }

    /// Goes on with the moves that another tab has made, or with the game that it or an import has put in progress.
    fn follow_storage(&mut self, context: &mut Context) {
        self.table.reconcile(context);
        if self.table.games_mut().follow_pointer(context) {
            self.table.note_swap();
            self.name_game(context);
            if self.table.tabletop().is_in_play() {
                self.links.clear_address(context);
            }
        }
    }

    fn hide(&mut self, _context: &mut Context) {
        self.table.stop();
        self.swipe = Swipe::default();
        self.is_away = true;
    }

    fn tick(&mut self, context: &mut Context) {
        self.table.tick(context);
    }

    fn keep_up(&mut self, context: &mut Context) {
        self.table.keep_up(context);
        if self.table.take_change() {
            self.links.forget_made();
        }
        if context.is_shown() && std::mem::take(&mut self.is_away) {
            self.links.note_return(context);
        }
        // Autoplay takes over from a replay or the editor.
        if self.table.tabletop().is_in_play() && self.table.pacing().is_moving() {
            self.links.drop_linked_view(context);
        }
        self.calendar.keep_up(self.table.games().current().is_daily(), context);
        let timing = self.table.games().current().story().timing.as_ref();
        let running = timing.filter(|timing| context.settings().timer() && timing.is_running(context.epoch()));
        self.alarm.keep_up(running.map(|timing| timing.at(context.epoch())), context);
    }

    fn wants_tick(&self, _context: &Context) -> bool {
        self.table.pacing().is_moving()
    }

    fn needs_later_markup(&self, context: &Context) -> bool {
        let settings = context.settings();
        let is_plain = (settings.look(), settings.palette()) == (Look::Tiles, Palette::Cycle) && !settings.timer();
        !is_plain || context.panel().is_some() || !self.table.tabletop().is_in_play() || self.table.card().is_some()
    }

    fn more_button(&self) -> Id {
        if self.table.tabletop().is_in_play() { Id::GameMore } else { Id::WatchMore }
    }

    fn show(&self, view: &mut View, context: &Context) {
        let Self { table, links, history, calendar, .. } = self;
        let (games, tabletop, pacing, coach) = (table.games(), table.tabletop(), table.pacing(), table.coach());
        let (reviews, notebook, advice) = (table.reviews(), table.notebook(), coach.advice_for(table.matter()));
        let card = table.card();
        GameView { games, tabletop, pacing, coach, advice, reviews, notebook, links, history, calendar, card }
            .show(view, context);
    }
}

impl GameScreen {
    /// The game that is shown: the one in hand, or the one being watched.
    pub fn shown_game(&self) -> &Game {
        self.table.shown_game()
    }

    /// The board that is shown.
    pub fn board(&self) -> &Board {
        self.table.board()
    }

    /// The move that made that board, if it is worth animating.
    pub fn turn(&self) -> Option<&Turn> {
        self.table.tabletop().turn()
    }

    /// The cell that the position editor has chosen.
    pub fn edited_cell(&self) -> Option<usize> {
        self.table.tabletop().editor().map(Editor::cell)
    }

    /// Back to the game, from a replay or the editor.
    fn leave(&mut self, context: &mut Context) {
        self.table.leave(context);
        self.links.drop_linked_view(context);
    }

    /// At the position that the editor was left with, if there is one.
    fn resume_editing(&mut self, context: &mut Context) {
        let Some(draft) = Draft::stored(context) else { return self.run(Command::EditAfresh, context) };
        self.edit(draft, context);
        let words = text!("This is the position that you left.", "前回編集していた局面です。");
        context.offer(words, text!("Use the game's board", "今の盤面を使う"), Command::EditAfresh);
    }

    fn edit(&mut self, draft: Draft, context: &mut Context) {
        self.table.enter(Mode::Edit(Editor::new(draft)));
        self.links.name_editor(context);
        context.set_panel(None);
        context.focus(Id::Board);
    }

    fn open_replay(&mut self, text: &str, context: &mut Context) {
        match Replay::decode(text).and_then(|replay| replay.game()) {
            Ok(game) => {
                self.table.watch(game, 0);
                if !context.environment().reduced_motion {
                    self.table.start(context.now() + REPLAY_DELAY_MS);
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
        self.table.games_mut().open_seeded(setup, context);
        self.begin_play(context);
        self.links.name_seed(self.table.games().game().setup(), context);
    }

    /// `keeps_practice` is for a reload, which should not leave a practice game that is under way.
    fn open_daily(&mut self, keeps_practice: bool, context: &mut Context) {
        self.calendar.withdraw_offer(context);
        if let Some(attempt) = self.table.games_mut().open_attempt(keeps_practice, context) {
            return self.switch_to(attempt, context);
        }
        self.open_seed(&daily_seed(daily::today(context)), (4, Rules::Classic), context);
        self.links.clear_address(context);
    }

    fn open_challenge(&mut self, text: &str, context: &mut Context) {
        match challenge::read(text) {
            Ok((rival, ghost)) => {
                self.table.games_mut().open_challenge(rival, ghost, context);
                self.begin_play(context);
                self.links.clear_address(context);
            }
            Err(why) => context.warn(why),
        }
    }

    /// Starts a new game from the board shown. The game that it came from stays whole.
    fn branch(&mut self, context: &mut Context) {
        match self.table.tabletop().mode() {
            Mode::Play => {}
            Mode::Solve(_) => self.start_from(Draft { board: *self.board(), rules: Rules::Classic }, context),
            Mode::Watch(game) => self.switch_to(Current::branch(Game::clone(game), context), context),
            Mode::Edit(editor) if editor.draft().board.top_tile() == 0 => {
                context.tell(text!("Put at least one tile on the board.", "タイルを1つ以上置いてください。"))
            }
            Mode::Edit(editor) => self.start_from(*editor.draft(), context),
        }
    }

    fn start_from(&mut self, draft: Draft, context: &mut Context) {
        // Opening one link again and again should not fill the history.
        let in_hand = self.table.games().game();
        let is_waiting = self.table.games().current().is_practice() && in_hand.moves().is_empty();
        if is_waiting && (*in_hand.board(), in_hand.setup().rules) == (draft.board, draft.rules) {
            self.begin_play(context);
            self.links.clear_address(context);
            return draft.let_go(context);
        }
        let seed = seed_from_number(context.entropy().number());
        let game = Game::new(Setup::from_position(&seed, draft.rules, draft.board));
        if context.offered() == Some(&Command::EditAfresh) {
            context.dismiss();
        }
        self.switch_to(Current::branch(game, context), context);
        draft.let_go(context);
    }

    fn switch_to(&mut self, next: Current, context: &mut Context) {
        self.table.games_mut().put_aside_for(next, context);
        self.begin_play(context);
        self.links.clear_address(context);
    }

    fn begin_play(&mut self, context: &Context) {
        self.table.enter(Mode::Play);
        self.name_game(context);
    }

    fn name_game(&mut self, context: &Context) {
        let current = self.table.games().current();
        self.links.note_game(current.is_daily().then(|| current.game().setup()), context);
    }
}
