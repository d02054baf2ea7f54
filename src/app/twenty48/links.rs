//! Games as links: what an address asks for, what it says now, and the links that are made to share.

use super::command::Command;
use super::context::Context;
use super::ids::Id;
use super::record::{GameKind, Replay};
use crate::app::context::Effect;
use crate::app::route::{self, MAX_LINK_BYTES, Route};
use crate::app::stored::settings::{ScreenName, Setting, Settings};
use crate::app::ui::surface::View;
use crate::app::ui::text::text;
use crate::twenty48::{Game, Setup};

/// The options of a link that are settings too.
const SETTING_OPTIONS: [&str; 3] = ["look", "size", "rules"];

/// What a link opens.
pub enum Destination {
    Replay(String),
    Seed(String, GameKind),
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
}

impl Links {
    /// Chooses the settings that a link gives, and says what it opens.
    pub fn follow(&mut self, route: &Route, context: &mut Context) -> Destination {
        // What a link leaves out is the default and not this user's choice, so that it is one game for everyone.
        let mut linked = Settings::default();
        for setting in SETTING_OPTIONS.iter().filter_map(|name| Setting::parse(name, &route.option(name)?)) {
            linked.adopt(setting);
            context.choose(setting);
        }
        let destination = match (route.option("replay"), route.option("seed")) {
            (Some(replay), _) => Destination::Replay(replay),
            (None, Some(seed)) => Destination::Seed(seed, (linked.size().side(), linked.rules())),
            (None, None) if self.has_linked_view => Destination::BackFromLink,
            (None, None) => Destination::Current,
        };
        self.has_linked_view = match destination {
            Destination::Replay(_) => true,
            Destination::Seed(..) => false,
            Destination::BackFromLink | Destination::Current => route.option("look").is_some(),
        };
        destination
    }

    /// The address names no game, so a reload stays with the one in hand.
    pub fn clear_address(&mut self, context: &mut Context) {
        self.has_linked_view = false;
        context.set_fragment(route::fragment(ScreenName::Twenty48, &[]));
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
        if setup.is_edited() {
            self.copy_replay(&Game::new(setup.clone()), context);
        } else {
            self.copy(&seed_fragment(setup), context);
        }
    }

    fn copy(&mut self, fragment: &str, context: &mut Context) {
        let link = format!("{}{fragment}", context.environment().address);
        if link.len() > MAX_LINK_BYTES {
            let too_long = text!(
                "This game is too long for a link. Share it as a file.",
                "このゲームはリンクには長すぎます。ファイルで共有してください。"
            );
            context.offer(too_long, text!("Download", "ダウンロード"), Command::Download);
        } else {
            context.request(Effect::Copy(link.clone()));
            self.made = link;
        }
    }

    pub fn forget_made(&mut self) {
        self.made.clear();
    }

    pub fn show(&self, view: &mut View) {
        view.show(Id::GameLinkBox, !self.made.is_empty());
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

fn seed_fragment(setup: &Setup) -> String {
    let size = setup.start.size().to_string();
    route::fragment(ScreenName::Twenty48, &[("seed", &setup.seed), ("size", &size), ("rules", setup.rules.name())])
}
