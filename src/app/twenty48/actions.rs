//! What the 2048 screen's buttons do.

use strum::EnumString;

use super::archive::{self, Archive, Current};
use super::screen::{GameScreen, Message, Mode, PACES};
use super::words;
use crate::app::context::Context;
use crate::app::event::Effect;
use crate::app::route::{self};
use crate::app::surface::Button;
use crate::app::text::{date, text};
use crate::twenty48::{Direction, Game, Rules, Setup, seed_from_number};

/// The largest tile that the editor offers: 131072.
const MAX_EDITED_EXPONENT: u8 = 17;

/// Named in the page as `data-do="2048.…"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    Slide,
    Undo,
    Redo,
    New,
    Quit,
    Continue,
    Daily,
    Seed,
    Hint,
    Run,
    Autoplay,
    Pace,
    Seek,
    Watch,
    Resume,
    Branch,
    Leave,
    Edit,
    EditCell,
    EditTile,
    CopyLink,
    CopySeedLink,
    Download,
    Review,
    CancelReview,
    ShowReviewed,
    Retry,
    ListMore,
}

impl GameScreen {
    pub(in crate::app) fn act(&mut self, action: Action, value: &str, context: &mut Context) {
        let number = value.parse::<usize>().unwrap_or(0);
        match action {
            Action::Slide => Direction::from_name(value).map_or((), |direction| self.slide(direction, context)),
            Action::Undo | Action::Redo => self.step_through(action == Action::Redo, context),
            Action::New => self.switch_to(Archive::fresh(context), context),
            Action::Quit => {
                self.enter(Mode::Play);
                self.message = Message::Farewell;
            }
            Action::Continue => self.message = Message::None,
            Action::Daily => {
                self.open_seed(&format!("daily-{}", date(context.clock.epoch)), (4, Rules::Classic), context)
            }
            Action::Seed if value.trim().is_empty() => {}
            Action::Seed => self.open_seed(value.trim(), archive::chosen_kind(context), context),
            Action::Hint if matches!(self.mode, Mode::Edit { .. }) || self.shown_game().over() => {}
            Action::Hint => {
                if self.is_playing() {
                    self.note_help(context);
                }
                (self.message, self.next_move) = (Message::Hint, None);
            }
            Action::Run | Action::Autoplay => self.toggle_moving(action == Action::Run, context),
            Action::Pace => self.pace = number.min(PACES.len() - 1),
            Action::Seek => self.watch(self.shown_game().clone(), number),
            Action::Watch => {
                if let Some(stored) = self.archive.load(value, context) {
                    self.watch(stored.game, 0);
                    (self.next_move, context.panel) = (Some(context.clock.now), Some("replay".to_owned()));
                }
            }
            Action::Resume => self.archive.load(value, context).map_or((), |game| self.switch_to(game, context)),
            Action::Branch => self.branch(context),
            Action::Leave => {
                self.enter(Mode::Play);
                self.drop_linked_view(context);
                context.request(Effect::Focus("board"));
            }
            Action::Edit => {
                self.enter(Mode::Edit { board: *self.board(), cell: 0 });
                context.panel = None;
                context.request(Effect::Focus("board"));
            }
            Action::EditCell | Action::EditTile => self.edit(action, value, context),
            Action::CopyLink | Action::CopySeedLink | Action::Download => self.share(action, context),
            Action::Review => {
                self.coach.begin_review(self.shown_game().clone(), context);
                context.panel = Some("advice".to_owned());
                context.request(Effect::Focus("review"));
            }
            Action::CancelReview => self.coach.review = None,
            Action::ShowReviewed | Action::Retry => {
                if let Some(review) = &self.coach.review {
                    self.watch(review.game.clone(), number);
                    if action == Action::Retry {
                        self.branch(context);
                    }
                    self.message = Message::Hint;
                }
            }
            Action::ListMore => self.listed_games += 50,
        }
    }

    /// Changes to another game. The address no longer names a seed, so a reload stays with the new one.
    pub(super) fn switch_to(&mut self, current: Current, context: &mut Context) {
        self.put_aside_for(current, context);
        if !context.shows_life() {
            context.request(Effect::SetFragment(route::fragment("2048", &[])));
        }
    }

    pub(super) fn put_aside_for(&mut self, next: Current, context: &mut Context) {
        let old = &self.current;
        let is_same_kind = archive::kind_of(old.game.setup()) == archive::kind_of(next.game.setup());
        if old.key != next.key && is_same_kind && old.game.cursor() > 0 && !old.game.over() {
            let back = Button::new(text!("Bring it back", "前のゲームに戻る"), "2048.resume", &old.key);
            context.tell(
                text!("Your last game is kept under History.", "前のゲームは「記録」に残っています。"),
                Some(back),
            );
        }
        context.announcement = words::announce(&next.game, None);
        self.take_up(next, context);
    }

    fn step_through(&mut self, is_forward: bool, context: &mut Context) {
        self.next_move = None;
        self.held.clear();
        match self.mode {
            Mode::Play if is_forward => self.change(false, context, |game| game.redo().map(Some)),
            Mode::Play => self.change(true, context, |game| game.undo().then_some(None)),
            Mode::Watch(_) => self.slide(if is_forward { Direction::Right } else { Direction::Left }, context),
            Mode::Edit { .. } => {}
        }
    }

    pub(super) fn watch(&mut self, mut game: Game, cursor: usize) {
        game.seek(cursor);
        self.enter(Mode::Watch(Box::new(game)));
    }

    fn toggle_moving(&mut self, is_replay: bool, context: &mut Context) {
        if self.next_move.take().is_some() && is_replay != self.is_playing() {
            return;
        }
        let game = self.shown_game();
        if is_replay {
            let is_part_way = !self.is_playing() && game.cursor() < game.moves().len();
            self.watch(game.clone(), if is_part_way { game.cursor() } else { 0 });
        } else {
            self.enter(Mode::Play);
        }
        self.next_move = (is_replay || !self.current.game.over()).then_some(context.clock.now);
    }

    /// Starts a new game from the board shown. The game that it came from stays whole.
    fn branch(&mut self, context: &mut Context) {
        let game = match &self.mode {
            Mode::Play => return,
            Mode::Edit { board, .. } if board.top_tile() == 0 => {
                return context
                    .tell(text!("Put at least one tile on the board.", "タイルを1つ以上置いてください。"), None);
            }
            Mode::Edit { board, .. } => Game::new(Setup::from_position(
                &seed_from_number(context.random()),
                self.current.game.setup().rules,
                *board,
            )),
            Mode::Watch(game) => (**game).clone(),
        };
        let mut branch = Archive::begin(game, context);
        branch.game.drop_redo();
        (branch.summary.is_assisted, branch.summary.is_branch) = (true, true);
        self.switch_to(branch, context);
    }

    fn edit(&mut self, action: Action, value: &str, context: &mut Context) {
        let Mode::Edit { board, cell } = &mut self.mode else { return };
        let mut change = value;
        if action == Action::EditCell {
            let tapped = value.parse().unwrap_or(0).min(board.exponents().len() - 1);
            change = if std::mem::replace(cell, tapped) == tapped || board.value(tapped) == 0 { "up" } else { "" };
        }
        let exponent = board.exponents()[*cell];
        let exponent = match change {
            "up" if exponent < MAX_EDITED_EXPONENT => exponent + 1,
            "down" => exponent.saturating_sub(1),
            "clear" => 0,
            _ => exponent,
        };
        *board = board.with_exponent(*cell, exponent);
        context.announcement = words::cell(board, *cell);
    }
}
