//! The commands that share a game, and the opening of a link.

use super::links::{LinkTarget, Notation};
use super::{challenge, links};
use crate::app::shell::route::Route;
use crate::app::twenty48::context::Context;
use crate::app::twenty48::editor::position;
use crate::app::twenty48::editor::state::DraftPosition;
use crate::app::twenty48::play::shown_board::BoardMode;
use crate::app::twenty48::screen::GameScreen;
use crate::app::ui::control::commands;

commands! {
    pub enum ShareCommand {
        "2048.share" => Share,
        "2048.copy-position" => CopyPosition(Notation),
        "2048.copy-link" => CopyReplayLink,
        "2048.copy-seed-link" => CopyStartLink,
        "2048.download" => Download,
    }
}

impl GameScreen {
    pub(crate) fn run_share(&mut self, command: ShareCommand, context: &mut Context) {
        match command {
            ShareCommand::Share => self.links.share(&self.games, context),
            ShareCommand::CopyPosition(notation) => {
                self.links.copy_position(self.shown.board(self.games.game()), self.shown_rules(), notation, context)
            }
            ShareCommand::CopyReplayLink => self.links.copy_replay(&self.replayed_game(), context),
            ShareCommand::CopyStartLink => self.links.copy_start(self.shown.game(self.games.game()).setup(), context),
            ShareCommand::Download => links::download(&self.replayed_game(), context),
        }
    }

    pub(crate) fn follow_link(&mut self, route: &Route, context: &mut Context) {
        let destination = self.links.follow(route, context);
        if matches!(destination, LinkTarget::BackFromLink) && !self.shown.is_in_play() {
            self.enter(BoardMode::Play);
        }
        match destination {
            LinkTarget::Replay(text) => self.open_replay(&text, context),
            LinkTarget::Seed(seed, kind) => self.open_seed(&seed, kind, context),
            LinkTarget::Daily => self.open_daily(true, context),
            LinkTarget::Challenge(text) => self.open_challenge(&text, context),
            LinkTarget::Position(text, rules) => {
                match position::parse(&text, context.environment().locale.decomposed) {
                    Ok(board) => self.start_from(DraftPosition { board, rules }, context),
                    Err(why) => _ = context.warn(why),
                }
            }
            LinkTarget::Editor => self.resume_editing(context),
            _ if self.games.is_at_home(context) => {}
            LinkTarget::BackFromLink | LinkTarget::Current => {
                let chosen = self.games.resumed(context);
                self.games.take_up(chosen, context);
                self.begin_play(context);
            }
        }
        links::warn_of_ignored_option(route, context);
    }

    fn open_challenge(&mut self, text: &str, context: &mut Context) {
        match challenge::read(text) {
            Ok((rival, ghost)) => {
                self.games.open_challenge(rival, ghost, context);
                self.begin_play(context);
                self.links.clear_address(context);
            }
            Err(why) => _ = context.warn(why),
        }
    }
}
