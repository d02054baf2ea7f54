//! Answers a screen's questions about 2048.

mod counsel;
mod notebook;
mod report;
mod reviewing;
mod words;

use crate::app::requests::Numbered;
use crate::app::twenty48::advice::{Answer, Question};
use crate::twenty48::advisor::Advisor;
use reviewing::Reviewing;

/// It starts with the built-in evaluators, and takes up weights when good ones arrive.
#[derive(Default)]
pub struct AdvisorSession {
    advisor: Advisor,
    has_weights: bool,
    attachment: Vec<u8>,
    reviewing: Reviewing,
}

impl AdvisorSession {
    /// Takes the bytes that [`Question::UseWeights`] stands for.
    pub fn attach(&mut self, bytes: Vec<u8>) {
        self.attachment = bytes;
    }

    pub fn answer(&mut self, Numbered { id, message }: Numbered<Question>) -> Numbered<Answer> {
        let advisor = &mut self.advisor;
        let message = match message {
            Question::Advise(matter, effort) => Answer::Advice(Box::new(counsel::on(matter, effort, advisor))),
            Question::Review(replay, own) => {
                self.reviewing = Reviewing::new(&replay);
                Answer::Review(self.reviewing.go_on(own, advisor, self.has_weights))
            }
            Question::GoOn(own) => Answer::Review(self.reviewing.go_on(own, advisor, self.has_weights)),
            Question::Notebook(enquiry) => Answer::Notebook(Box::new(notebook::overview(enquiry, advisor))),
            Question::UseWeights => match Advisor::with_weights(&std::mem::take(&mut self.attachment)) {
                Ok(trained) => {
                    *advisor = trained;
                    self.has_weights = true;
                    Answer::Weights(true)
                }
                Err(_) => Answer::Weights(false),
            },
        };
        Numbered { id, message }
    }
}
