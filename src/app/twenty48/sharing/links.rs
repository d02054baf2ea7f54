//! Games as links: what an address asks for, what it says now, and the links that are made to share.

use strum::{IntoStaticStr, VariantArray};

use super::challenge;
use super::commands::ShareCommand;
use super::ids::Id;
use crate::app::shell::context::Effect;
use crate::app::shell::frame::Tab;
use crate::app::shell::notice::clipboard_refusal;
use crate::app::shell::route;
use crate::app::shell::route::{MAX_LINK_BYTES, Route};
use crate::app::stored::setting_values::ScreenName;
use crate::app::stored::settings::{Setting, Settings};
use crate::app::twenty48::context::Context;
use crate::app::twenty48::daily::calendar;
use crate::app::twenty48::editor::position;
use crate::app::twenty48::storage::format::{GameKind, Replay, daily_seed};
use crate::app::twenty48::storage::games::Games;
use crate::app::ui::choice::Choice;
use crate::app::ui::surface::View;
use crate::app::ui::text::text;
use crate::twenty48::{Board, Game, Rules, Setup};

/// The options of a link that are settings too.
const SETTING_OPTIONS: [&str; 3] = ["look", "size", "rules"];

/// Of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Notation {
    Hex,
    Rows,
    Link,
}

impl Choice for Notation {}

/// What a link opens.
pub enum LinkTarget {
    Replay(String),
    Seed(String, GameKind),
    Daily,
    Challenge(String),
    Position(String, Rules),
    Editor,
    /// The game in progress, in place of the view that the address named until now.
    BackFromLink,
    /// The game in progress.
    Current,
}

#[derive(Default)]
pub struct Links {
    /// The last one made, while it still shows this game.
    made: String,
    /// Whether the address names a replay or a look, which a reload would bring back.
    has_linked_view: bool,
    /// The address of the game in hand, if it is not the one that a plain address opens.
    home: Option<String>,
    /// Whether the other screen has had the address since the last update.
    is_away: bool,
}

impl Links {
    /// Chooses the settings that a link gives, and says what it opens.
    pub fn follow(&mut self, route: &Route, context: &mut Context) -> LinkTarget {
        // What a link leaves out is the default and not this user's choice, so that it is one game for everyone.
        let mut linked = Settings::default();
        for setting in SETTING_OPTIONS.iter().filter_map(|name| Setting::parse(name, &route.option(name)?)) {
            linked.adopt(setting);
            // A position may yet be refused, and its game chooses its own kind.
            if route.option("position").is_none() || matches!(setting, Setting::Look(_)) {
                context.choose(setting);
            }
        }
        let destination = if let Some(replay) = route.option("replay") {
            LinkTarget::Replay(replay)
        } else if let Some(challenge) = route.option("challenge") {
            LinkTarget::Challenge(challenge)
        } else if let Some(seed) = route.option("seed") {
            LinkTarget::Seed(seed, (linked.size().side(), linked.rules()))
        } else if let Some(position) = route.option("position") {
            LinkTarget::Position(position, linked.rules())
        } else if route.option("daily").is_some() {
            LinkTarget::Daily
        } else if route.option("edit").is_some() {
            LinkTarget::Editor
        } else if self.has_linked_view {
            LinkTarget::BackFromLink
        } else {
            LinkTarget::Current
        };
        self.has_linked_view = match destination {
            LinkTarget::Replay(_) => true,
            LinkTarget::BackFromLink | LinkTarget::Current => route.option("look").is_some(),
            _ => false,
        };
        destination
    }

    /// `daily` is its start, if it is a daily game.
    pub fn on_game(&mut self, daily: Option<&Setup>, context: &Context) {
        let is_todays = |setup: &Setup| setup.seed == daily_seed(calendar::today(context));
        self.home = daily.map(|setup| if is_todays(setup) { "#/2048?daily".to_owned() } else { seed_fragment(setup) });
    }

    /// A reload should stay with the game in hand.
    pub fn clear_address(&mut self, context: &mut Context) {
        self.has_linked_view = false;
        context.set_fragment(self.home.clone().unwrap_or_else(|| route::fragment(ScreenName::Twenty48, &[])));
    }

    pub fn on_hidden(&mut self) {
        self.is_away = true;
    }

    pub fn update(&mut self, is_autoplaying: bool, context: &mut Context) {
        // The site's tab leads to the plain address, whichever game is being played.
        if context.is_shown() && std::mem::take(&mut self.is_away) && self.home.is_some() {
            self.clear_address(context);
        }
        // Autoplay takes over from a replay or the editor.
        if is_autoplaying {
            self.drop_linked_view(context);
        }
    }

    /// A link that the clipboard has refused can still be copied from its box.
    pub fn on_copied(&self, is_copied: bool, context: &mut Context) {
        if is_copied {
            return context.confirm_copy();
        }
        context.warn(clipboard_refusal());
        if self.has_made_one() {
            context.set_panel(Some(Tab::Replay));
        }
    }

    pub fn name_editor(&mut self, context: &mut Context) {
        self.has_linked_view = true;
        context.set_fragment("#/2048?edit".to_owned());
    }

    /// Once the user has moved on from what a link showed, a reload should not go back to it.
    pub fn drop_linked_view(&mut self, context: &mut Context) {
        if self.has_linked_view {
            self.clear_address(context);
        }
    }

    /// The address names the game, so a reload goes on with it and it can be passed on.
    pub fn name_seed(&mut self, setup: &Setup, context: &mut Context) {
        context.set_fragment(seed_fragment(setup));
    }

    pub fn copy_replay(&mut self, game: &Game, context: &mut Context) {
        self.copy(&Replay::of(game).fragment(), context);
    }

    pub fn copy_start(&mut self, setup: &Setup, context: &mut Context) {
        self.copy(&start_fragment(setup), context);
    }

    /// Where hex digits cannot hold it, rows stand in.
    pub fn copy_position(&mut self, board: &Board, rules: Rules, notation: Notation, context: &mut Context) {
        let hex = position::hex(board).filter(|_| notation != Notation::Rows);
        let written = hex.unwrap_or_else(|| position::rows(board));
        if notation != Notation::Link {
            return context.request(Effect::Copy(written));
        }
        let options = [("position", written.trim_end()), ("rules", rules.name())];
        self.copy(
            &route::fragment(ScreenName::Twenty48, &options[..1 + usize::from(rules != Rules::Classic)]),
            context,
        );
    }

    /// A game that is too long for a challenge is shared as its start alone.
    pub fn share(&mut self, games: &Games, context: &mut Context) {
        let start = || context.environment().address.clone() + &start_fragment(games.game().setup());
        self.made = challenge::link(games, context).unwrap_or_else(start);
        challenge::share(games, &self.made, context);
    }

    fn copy(&mut self, fragment: &str, context: &mut Context) {
        let link = format!("{}{fragment}", context.environment().address);
        if link.len() > MAX_LINK_BYTES {
            let too_long = text!(
                "This game is too long for a link. Share it as a file.",
                "このゲームはリンクには長すぎます。ファイルで共有してください。"
            );
            context.tell(too_long).offering(text!("Download", "ダウンロード"), ShareCommand::Download);
        } else {
            context.request(Effect::Copy(link.clone()));
            self.made = link;
        }
    }

    fn has_made_one(&self) -> bool {
        !self.made.is_empty()
    }

    pub fn forget_made(&mut self) {
        self.made.clear();
    }

    pub fn show(&self, view: &mut View) {
        view.show(Id::GameLinkBox, self.has_made_one());
        view.value(Id::GameLink, &self.made);
    }
}

/// A replay file holds the whole link.
pub fn download(game: &Game, context: &mut Context) {
    let link = format!("{}{}\n", context.environment().address, Replay::of(game).fragment());
    context.request(Effect::Download("2048-replay.txt".to_owned(), link.into_bytes()));
}

pub fn warn_of_ignored_option(route: &Route, context: &mut Context) {
    let is_refused = |name: &&str| route.option(name).is_some_and(|value| Setting::parse(name, &value).is_none());
    if let Some(name) = SETTING_OPTIONS.into_iter().rfind(is_refused) {
        context.warn(text!(
            "The link's \"{name}\" is not one of the choices, and was ignored.",
            "リンクの「{name}」は選べない値のため、無視しました。"
        ));
    }
}

fn start_fragment(setup: &Setup) -> String {
    if setup.is_edited() { Replay::of(&Game::new(setup.clone())).fragment() } else { seed_fragment(setup) }
}

fn seed_fragment(setup: &Setup) -> String {
    let size = setup.start.size().to_string();
    route::fragment(ScreenName::Twenty48, &[("seed", &setup.seed), ("size", &size), ("rules", setup.rules.name())])
}
