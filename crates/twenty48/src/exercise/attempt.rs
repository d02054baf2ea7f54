//! One try at an exercise. Moves never wait for the judge, whose answers follow them in order.

use super::{Ending, Exercise, ExerciseBoard, Goal};
use crate::advisor::{Chances, Grade};
use crate::{Board, Direction, Game, Rules, Setup, Turn};

/// A move, and the chances that it was chosen among.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JudgedMove {
    /// The board that the move was played on.
    pub board: Board,
    /// The move.
    pub played: Direction,
    /// Each move's chance of the goal.
    pub chances: Chances,
}

impl JudgedMove {
    /// The played move's grade.
    pub fn grade(&self) -> Grade {
        self.chances.grade(self.played)
    }

    /// The played move's chance over the best move's. It is 1 where every move loses.
    pub fn fit(&self) -> f32 {
        let best = self.chances.value();
        if best > 0.0 { self.chances.after(self.played).unwrap_or(0.0) / best } else { 1.0 }
    }
}

/// An exercise in play.
#[derive(Clone, Debug)]
pub struct Attempt {
    exercise: Exercise,
    game: Game,
    /// Each move is here with the board that it was played on.
    steps: Vec<(Board, Direction)>,
    /// These are for the first boards of `steps`, and after the last of those for the present board.
    chances: Vec<Chances>,
    /// The ending that can be seen without the judge.
    ending: Option<Ending>,
}

impl Attempt {
    /// The seed decides the new tiles.
    pub fn new(exercise: Exercise, seed: &str) -> Self {
        let game = Game::new(Setup::from_position(seed, Rules::Classic, exercise.start));
        let mut attempt = Self { exercise, game, steps: Vec::new(), chances: Vec::new(), ending: None };
        attempt.ending = attempt.is_stuck().then_some(Ending::Stuck);
        attempt
    }

    /// Starts the puzzle of a day, with the tiles that everyone gets.
    pub fn daily(day: u64) -> Self {
        Self::new(Exercise::daily(day), &format!("puzzle-{day}"))
    }

    /// The exercise that is being tried.
    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// The moves so far, and the present board.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns `None`, with nothing changed, if the move is not possible or the attempt is over.
    pub fn play(&mut self, direction: Direction) -> Option<Turn> {
        let board = *self.game.board();
        let (_, ending) = self.exercise.slide(&board, direction, self.steps.len()).filter(|_| self.takes_moves())?;
        let turn = self.game.play(direction)?;
        self.steps.push((board, direction));
        // To be stuck with no mistake is only bad luck.
        let if_stuck = if matches!(self.exercise.goal, Goal::NoMistake(_)) { Ending::Won } else { Ending::Stuck };
        self.ending = ending.or(self.is_stuck().then_some(if_stuck));
        Some(turn)
    }

    /// Whether another move may be made.
    pub fn takes_moves(&self) -> bool {
        self.ending.is_none() && self.mistake().is_none()
    }

    fn is_stuck(&self) -> bool {
        let slide = |direction| self.exercise.slide(self.game.board(), direction, self.steps.len());
        Direction::ALL.into_iter().all(|direction| slide(direction).is_none())
    }

    /// Returns the first board that has not been judged.
    pub fn unjudged(&self) -> Option<ExerciseBoard> {
        let moves_made = self.chances.len();
        let is_present = moves_made == self.steps.len() && self.takes_moves();
        let board = self.steps.get(moves_made).map(|step| step.0).or(is_present.then(|| *self.game.board()))?;
        Some(ExerciseBoard { exercise: self.exercise, board, moves_made })
    }

    /// Takes the judge's answer to [`unjudged`](Self::unjudged).
    pub fn add_chances(&mut self, chances: Chances) {
        self.chances.push(chances);
    }

    /// Returns the chances on the present board, once it has been judged.
    pub fn chances(&self) -> Option<&Chances> {
        self.chances.get(self.steps.len()).filter(|_| self.takes_moves())
    }

    /// The moves that have been judged, from the first.
    pub fn judged(&self) -> impl DoubleEndedIterator<Item = JudgedMove> {
        let both = self.steps.iter().zip(&self.chances);
        both.map(|(&(board, played), &chances)| JudgedMove { board, played, chances })
    }

    /// Returns the move that has failed a goal of no mistakes.
    pub fn mistake(&self) -> Option<JudgedMove> {
        let Goal::NoMistake(_) = self.exercise.goal else { return None };
        self.judged().find(|judged| judged.grade() >= Grade::Mistake)
    }

    /// Returns `None` until the attempt is over and all its moves have been judged.
    pub fn ending(&self) -> Option<Ending> {
        let ending = self.mistake().map(|_| Ending::Mistake).or(self.ending);
        ending.filter(|_| self.chances.len() >= self.steps.len())
    }

    /// The goodness of fit is the product of the judged moves' [fits](JudgedMove::fit). Perfect play has 1, whatever its luck.
    pub fn fit(&self) -> f32 {
        self.judged().map(|judged| judged.fit()).product()
    }

    /// The number of best moves in a row, up to the last that has been judged.
    pub fn best_in_a_row(&self) -> usize {
        self.judged().rev().take_while(|judged| judged.grade() == Grade::Best).count()
    }
}
