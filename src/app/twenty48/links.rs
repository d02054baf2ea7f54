//! Games on their way in and out: links, seeds and replay files.

use super::actions::Action;
use super::archive::{self};
use super::record::{MAX_SEED_BYTES, Replay};
use super::screen::GameScreen;
use crate::app::context::{Context, explain_unreadable};
use crate::app::event::Effect;
use crate::app::route::{self, MAX_LINK_BYTES, Route};
use crate::app::surface::Button;
use crate::app::text::text;
use crate::twenty48::{Game, Rules, Setup};

impl GameScreen {
    pub(in crate::app) fn follow(&mut self, route: &Route, context: &mut Context) {
        let mut refused = None;
        for name in ["look", "size", "rules"] {
            if route.option(name).is_some_and(|value| !context.choose(name, &value)) {
                refused = Some(name);
            }
        }
        self.has_linked_view =
            route.option("replay").is_some() || (route.option("look").is_some() && route.option("seed").is_none());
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

    /// Once the user has moved on from what a link showed, a reload should not go back to it.
    pub(super) fn drop_linked_view(&mut self, context: &mut Context) {
        if self.is_playing() && std::mem::take(&mut self.has_linked_view) && !context.shows_life() {
            context.request(Effect::SetFragment(route::fragment("2048", &[])));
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

    pub(super) fn open_seed(&mut self, seed: &str, (size, rules): (usize, Rules), context: &mut Context) {
        let Some(setup) = Setup::new(seed, rules, size).ok().filter(|_| seed.len() <= MAX_SEED_BYTES) else {
            return context.warn(text!("A seed can be at most 256 bytes long.", "シードは256バイトまでです。"));
        };
        let current = self.archive.seeded(setup, context);
        self.put_aside_for(current, context);
        // The address names the game, so a reload goes on with it and it can be passed on.
        context.request(Effect::SetFragment(seed_fragment(self.current.game.setup())));
    }

    pub(super) fn share(&mut self, action: Action, context: &mut Context) {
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
