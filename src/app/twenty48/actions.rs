//! What the 2048 screen's buttons and links do.

use strum::EnumString;

use super::archive::{self, Archive, Current};
use super::record::{MAX_SEED_BYTES, Replay};
use super::screen::{GameScreen, Message, Mode, PACES};
use super::words;
use crate::app::context::{Context, explain_unreadable};
use crate::app::event::Effect;
use crate::app::route::{self, MAX_LINK_BYTES, Route};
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
            Action::Leave => self.enter(Mode::Play),
            Action::Edit => {
                self.enter(Mode::Edit { board: *self.board(), cell: 0 });
                context.panel = None;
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
                    self.message = Message::Hint;
                    if action == Action::Retry {
                        self.branch(context);
                    }
                }
            }
            Action::ListMore => self.listed_games += 50,
        }
    }

    pub(in crate::app) fn follow(&mut self, route: &Route, context: &mut Context) {
        let mut refused = None;
        for name in ["look", "size", "rules"] {
            if route.option(name).is_some_and(|value| !context.choose(name, &value)) {
                refused = Some(name);
            }
        }
        if let Some(replay) = route.option("replay") {
            self.open_replay(&replay, context);
        } else if let Some(seed) = route.option("seed") {
            // What a link leaves out is the default and not this user's choice, so that it is one game for everyone.
            let (size, rules) = archive::chosen_kind(context);
            let kind = (
                route.option("size").filter(|given| *given == size.to_string()).map_or(4, |_| size),
                route.option("rules").filter(|given| given == rules.name()).map_or(Rules::Classic, |_| rules),
            );
            self.open_seed(&seed, kind, context);
        } else if archive::chosen_kind(context) != archive::kind_of(self.current.game.setup()) {
            let current = self.archive.resume(context);
            self.take_up(current, context);
        }
        if let Some(name) = refused {
            context.warn(text!(
                "The link's \"{name}\" is not one of the choices, and was ignored.",
                "リンクの「{name}」は選べない値のため、無視しました。"
            ));
        }
    }

    pub(in crate::app) fn open_replay(&mut self, text: &str, context: &mut Context) {
        match Replay::decode(text).and_then(|replay| replay.game()) {
            Ok(game) => {
                self.watch(game, 0);
                self.next_move = (!context.environment.reduced_motion).then_some(context.clock.now + 600.0);
            }
            Err(why) => context.warn(explain_unreadable(text!("The replay or data", "このリプレイまたはデータ"), why)),
        }
    }

    fn open_seed(&mut self, seed: &str, (size, rules): (usize, Rules), context: &mut Context) {
        let Some(setup) = Setup::new(seed, rules, size).ok().filter(|_| seed.len() <= MAX_SEED_BYTES) else {
            return context.warn(text!("A seed can be at most 256 bytes long.", "シードは256バイトまでです。"));
        };
        let current = self.archive.seeded(setup, context);
        self.put_aside_for(current, context);
        // The address names the game, so a reload goes on with it and it can be passed on.
        context.request(Effect::SetFragment(seed_fragment(self.current.game.setup())));
    }

    /// Changes to another game. The address no longer names a seed, so a reload stays with the new one.
    pub(super) fn switch_to(&mut self, current: Current, context: &mut Context) {
        self.put_aside_for(current, context);
        if context.settings.get("screen") == "2048" {
            context.request(Effect::SetFragment(route::fragment("2048", &[])));
        }
    }

    fn put_aside_for(&mut self, next: Current, context: &mut Context) {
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

    fn watch(&mut self, mut game: Game, cursor: usize) {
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

    fn share(&mut self, action: Action, context: &mut Context) {
        let (game, setup) = (self.shown_game(), self.shown_game().setup());
        let fragment = if action == Action::CopySeedLink && !setup.is_edited() {
            seed_fragment(setup)
        } else if action == Action::CopySeedLink {
            Replay::of(&Game::new(setup.clone())).fragment()
        } else {
            Replay::of(game).fragment()
        };
        let link = format!("{}{fragment}", context.environment.address);
        if action == Action::Download {
            context.request(Effect::Download("2048-replay.txt".to_owned(), (link + "\n").into_bytes()));
        } else if link.len() > MAX_LINK_BYTES {
            let download = Button::new(text!("Download", "ダウンロード"), "2048.download", "");
            context.tell(
                text!(
                    "This game is too long for a link. Share it as a file.",
                    "このゲームはリンクには長すぎます。ファイルで共有してください。"
                ),
                Some(download),
            );
        } else {
            context.request(Effect::Copy(link.clone()));
            self.link = link;
        }
    }
}

fn seed_fragment(setup: &Setup) -> String {
    route::fragment(
        "2048",
        &[("seed", &setup.seed), ("size", &setup.start.size().to_string()), ("rules", setup.rules.name())],
    )
}
