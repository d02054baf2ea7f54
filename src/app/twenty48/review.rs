//! A game's review, finished or not.

use super::command::RowCommand;
use super::ids::Id;
use super::words;
use crate::app::ui::surface::{Button, Row, View};
use crate::app::ui::text::{grouped, percent, text};
use crate::twenty48::advisor::{Grade, MoveReview, accuracy, worst_moves};
use crate::twenty48::{Board, Direction, Game};

/// Small enough that a hint asked for during a review waits only a moment.
const BATCH: usize = 16;
const LISTED_MOVES: usize = 8;

pub struct Review {
    /// Its cursor is at the first move that has not been sent to the worker.
    game: Game,
    verdicts: Vec<MoveReview>,
}

impl Review {
    /// Of all the game's moves.
    pub fn new(mut game: Game) -> Self {
        game.seek(0);
        Self { game, verdicts: Vec::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_done(&self) -> bool {
        self.verdicts.len() >= self.game.moves().len()
    }

    /// The next few moves to have judged.
    pub fn next_batch(&mut self) -> Vec<(Board, Direction)> {
        std::iter::from_fn(|| Some((*self.game.board(), self.game.redo()?.direction))).take(BATCH).collect()
    }

    pub fn add(&mut self, verdicts: Vec<MoveReview>) {
        self.verdicts.extend(verdicts);
    }

    /// Whether a game has its start, and its moves as the first `length`.
    pub fn is_of(&self, game: &Game, length: usize) -> bool {
        let own = self.game.moves();
        self.game.setup() == game.setup() && own.len() == length && own.iter().eq(game.moves().iter().take(length))
    }

    /// If it is about this game: the move about to be played, and the verdict on it.
    pub fn next_verdict(&self, game: &Game) -> Option<(Direction, &MoveReview)> {
        if !self.is_of(game, game.moves().len()) {
            return None;
        }
        game.moves().get(game.cursor()).zip(self.verdicts.get(game.cursor()))
    }

    fn show_result(&self, view: &mut View) {
        let verdicts = &self.verdicts;
        let accuracy = percent(accuracy(verdicts));
        let count = grouped(verdicts.len());
        let noun = if verdicts.len() == 1 { "move" } else { "moves" };
        view.text(Id::Accuracy, &text!("Accuracy {accuracy}% over {count} {noun}", "正確さ {accuracy}%（{count}手）"));
        view.line_chart(Id::ValueLine, &verdicts.iter().map(|verdict| verdict.value).collect::<Vec<_>>());
        let grades = [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];
        let graded = |grade: Grade| {
            Row::bar(
                words::grade(grade),
                verdicts.iter().filter(|verdict| verdict.grade == grade).count(),
                verdicts.len(),
            )
        };
        view.rows(Id::Grades, grades.map(graded).to_vec());
        let worst = worst_moves(verdicts, LISTED_MOVES).into_iter().filter_map(|index| self.row(index));
        view.rows(Id::WorstMoves, worst.collect());
    }

    fn row(&self, index: usize) -> Option<Row> {
        let verdict = self.verdicts.get(index)?;
        let number = grouped(index + 1);
        Some(Row {
            title: text!("Move {number}", "{number}手目").and(&words::grade(verdict.grade)),
            detail: words::criticism(self.game.moves().get(index)?, verdict.reason, verdict.best),
            buttons: vec![
                Button::new(text!("Show", "表示"), &RowCommand::ShowMove(index)),
                Button::new(text!("Retry from here", "ここからやり直す"), &RowCommand::RetryMove(index)),
            ],
            ..Row::default()
        })
    }
}

pub fn show(review: Option<&Review>, view: &mut View) {
    let judged = review.map_or(0, |review| review.verdicts.len() * 100 / review.game.moves().len().max(1));
    view.show(Id::ReviewProgress, review.is_some_and(|review| !review.is_done()));
    view.value(Id::ReviewBar, judged);
    view.show(Id::ReviewResult, review.is_some_and(Review::is_done));
    if let Some(finished) = review.filter(|review| review.is_done()) {
        finished.show_result(view);
    } else {
        view.plain(Id::Accuracy, "");
    }
}
