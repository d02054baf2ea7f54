//! Answers a screen's questions about 2048.

use crate::app::requests::Numbered;
use crate::app::twenty48::advice::{Answer, Question};
use crate::twenty48::advisor::Advisor;

/// It starts with the heuristic, and changes to weights when good ones arrive.
#[derive(Default)]
pub struct AdvisorSession {
    advisor: Advisor,
    attachment: Vec<u8>,
}

impl AdvisorSession {
    /// Takes the bytes that [`Question::UseWeights`] stands for.
    pub fn attach(&mut self, bytes: Vec<u8>) {
        self.attachment = bytes;
    }

    pub fn answer(&mut self, Numbered { id, message }: Numbered<Question>) -> Numbered<Answer> {
        let message = match message {
            Question::Advise(board, effort) => Answer::Advice(board, self.advisor.advise(&board, effort)),
            Question::Review(moves) => {
                Answer::Review(moves.iter().map(|(board, played)| self.advisor.review_move(board, *played)).collect())
            }
            Question::UseWeights => match Advisor::with_weights(&std::mem::take(&mut self.attachment)) {
                Ok(trained) => {
                    self.advisor = trained;
                    Answer::Weights(true)
                }
                Err(_) => Answer::Weights(false),
            },
        };
        Numbered { id, message }
    }
}
