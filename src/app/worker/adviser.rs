//! Answers the page's questions about 2048.

use crate::app::twenty48::advice::{Answer, Question};
use crate::twenty48::advisor::Advisor;

/// The advisor's worker. It starts with the heuristic, and changes to weights when good ones arrive.
#[derive(Default)]
pub struct Adviser(Advisor);

impl Adviser {
    /// `attachment` is whatever the page last attached.
    pub fn answer(&mut self, question: Question, attachment: &mut Vec<u8>) -> Answer {
        match question {
            Question::Advise(board, effort) => Answer::Advice(board, self.0.advise(&board, effort)),
            Question::Review(number, moves) => {
                Answer::Review(number, moves.iter().map(|(board, played)| self.0.review_move(board, *played)).collect())
            }
            Question::UseWeights => Answer::Weights(
                Advisor::with_weights(&std::mem::take(attachment)).map(|trained| self.0 = trained).is_ok(),
            ),
        }
    }
}
