//! All that the 2048 screen can be asked to do.

use crate::app::ui::choice::{Choice, choices};
use crate::app::ui::control::{commands, row_commands};
use crate::twenty48::Direction;

commands! {
    /// Buttons, keys and swipes make the same commands.
    pub enum Command {
        "2048.new" => New,
        "2048.quit" => Quit,
        /// After the end: the same tiles again for a daily game or a challenge, and else a new game.
        "2048.try-again" => TryAgain,
        "2048.share" => Share,
        "2048.daily" => Daily,
        /// Go to today's game, or from it back to the other.
        "2048.switch-daily" => SwitchDaily,
        "2048.restart-daily" => RestartDaily,
        "2048.month" => TurnMonth(MonthStep),
        "2048.seed" => OpenSeed(String),
        /// Start a game from the replay's or the editor's board.
        "2048.branch" => Branch,
        /// Close the replay or the editor.
        "2048.leave" => Leave,
        "2048.edit" => Edit,
        /// Open the editor at a position that was typed or pasted.
        "2048.position" => OpenPosition(String),
        "2048.copy-position" => CopyPosition(Notation),
        "2048.copy-link" => CopyReplayLink,
        "2048.copy-seed-link" => CopyStartLink,
        "2048.download" => Download,
        "2048.list-more" => ListMore,
    }
    and { Table(TableCommand) }
    rows { Row(RowCommand) }
    others {
        /// Bring back the games that have just been deleted.
        Undelete,
        /// Open the editor at the game's board, and not at the position that it was left with.
        EditAfresh,
    }
}

commands! {
    /// Those that play, watch, edit or judge what is on the table.
    pub enum TableCommand {
        /// Play a move, step through a replay, or move the editor's cursor.
        "2048.slide" => Slide(Direction),
        /// Make the move that the coach has stopped.
        "2048.play-anyway" => PlayAnyway,
        "2048.undo" => Undo,
        "2048.redo" => Redo,
        "2048.continue" => Continue,
        "2048.hint" => Hint,
        "2048.run" => ToggleReplay,
        "2048.autoplay" => ToggleAutoplay,
        "2048.pace" => SetPace(usize),
        "2048.seek" => Seek(usize),
        "2048.edit-tile" => EditTile(TileChange),
        /// By its exponent.
        "2048.choose-tile" => ChooseTile(usize),
        "2048.review" => Review,
        "2048.cancel-review" => CancelReview,
        /// Put the next puzzle on the table.
        "2048.puzzle" => Puzzle,
        "2048.fetch-weights" => FetchWeights,
    }
    others {
        /// A digit that is typed in the editor.
        Type(char),
        NextCell,
    }
}

row_commands! {
    /// A game is named by its storage key, and a move or a cell by its index.
    pub enum RowCommand {
        "2048.watch" => Watch(String),
        "2048.review-past" => Review(String),
        "2048.resume" => Resume(String),
        "2048.delete" => Delete(String),
        "2048.show-reviewed" => ShowMove(usize),
        "2048.retry" => RetryMove(usize),
        "2048.edit-cell" => EditCell(usize),
    }
}

choices! {
    /// What the editor does to the tile under its cursor.
    pub enum TileChange {
        Raise = "up",
        Lower = "down",
        Clear = "clear",
    }
}

choices! {
    pub enum MonthStep {
        Earlier = "earlier",
        Later = "later",
    }
}

choices! {
    /// Of a position.
    pub enum Notation {
        Hex = "hex",
        Rows = "rows",
        Link = "link",
    }
}

impl Choice for Direction {
    const ALL: &'static [Self] = &Direction::ALL;

    fn name(self) -> &'static str {
        Direction::name(self)
    }
}
