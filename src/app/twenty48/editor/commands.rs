//! The commands of the position editor.

use super::ids::Id;
use super::position;
use super::state::{DraftPosition, PositionEditor, TileChange};
use crate::app::twenty48::context::Context;
use crate::app::twenty48::play::shown_board::BoardMode;
use crate::app::twenty48::screen::GameScreen;
use crate::app::ui::control::commands;
use crate::app::ui::text::text;

commands! {
    pub enum EditorCommand {
        "2048.edit" => Edit,
        /// Open the editor at a position that was typed or pasted.
        "2048.position" => OpenPosition(String),
        "2048.edit-tile" => EditTile(TileChange),
        /// By its exponent.
        "2048.choose-tile" => ChooseTile(usize),
    }
    rows {
        "2048.edit-cell" => EditCell(usize),
    }
    others {
        /// Open the editor at the game's board, and not at the position that it was left with.
        EditAfresh,
        /// A digit that is typed in the editor.
        Type(char),
        NextCell,
    }
}

impl GameScreen {
    pub(crate) fn run_editor(&mut self, command: EditorCommand, context: &mut Context) {
        match command {
            EditorCommand::Edit => self.resume_editing(context),
            EditorCommand::EditAfresh => {
                let board = *self.shown_game().board();
                self.edit(DraftPosition { board, rules: self.shown_game().setup().rules }, context);
            }
            EditorCommand::OpenPosition(typed) => {
                match position::parse(&typed, context.environment().locale.decomposed) {
                    Ok(board) => {
                        let draft = DraftPosition { board, rules: self.shown_rules() };
                        // One that the user has built is replaced only when this one is edited.
                        if DraftPosition::stored(context).is_none() {
                            draft.store(context);
                        }
                        context.clear_notice();
                        self.edit(draft, context);
                    }
                    Err(why) => _ = context.warn(why),
                }
            }
            EditorCommand::EditTile(change) => self.shown.edit(|editor| editor.change(change, context)),
            EditorCommand::ChooseTile(exponent) => self.shown.edit(|editor| editor.choose(exponent, context)),
            EditorCommand::Type(digit) => self.shown.edit(|editor| editor.type_digit(digit, context)),
            EditorCommand::NextCell => self.shown.edit(|editor| editor.go_on(context)),
            EditorCommand::EditCell(cell) => self.shown.edit(|editor| editor.press(cell, context)),
        }
    }

    /// At the position that the editor was left with, if there is one.
    pub(crate) fn resume_editing(&mut self, context: &mut Context) {
        let Some(draft) = DraftPosition::stored(context) else {
            return self.run_editor(EditorCommand::EditAfresh, context);
        };
        self.edit(draft, context);
        let words = text!("This is the position that you left.", "前回編集していた局面です。");
        context.tell(words).offering(text!("Use the game's board", "今の盤面を使う"), EditorCommand::EditAfresh);
    }

    fn edit(&mut self, draft: DraftPosition, context: &mut Context) {
        self.enter(BoardMode::Edit(PositionEditor::new(draft)));
        self.links.name_editor(context);
        context.set_panel(None);
        context.focus(Id::Board);
    }
}
