//! Answers a screen's questions about 2048.

use crate::app::requests::Numbered;
use crate::app::twenty48::advice::{Answer, Counsel, Question};
use crate::twenty48::advisor::Advisor;
use crate::twenty48::{Direction, Rules};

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
            Question::Advise(board, rules, effort) => {
                let has_room = rules == Rules::Console && board.empty_cells().next().is_some();
                let idle = Direction::ALL.into_iter().find(|&direction| has_room && !board.can_slide(direction));
                let idle_loss = idle.map(|idle| self.advisor.review_move(&board, idle).loss);
                Answer::Advice(Counsel { board, rules, advice: self.advisor.advise(&board, effort), idle_loss })
            }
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
