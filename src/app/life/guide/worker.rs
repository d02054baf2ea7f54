//! Answers one screen's questions.

use super::protocol::{GuideRequest, GuideResponse};
use super::{animation, catalogue};
use crate::app::life::lesson::worker::LessonSession;

#[derive(Default)]
pub struct GuideSession {
    lesson: LessonSession,
}

impl GuideSession {
    pub fn answer(&mut self, request: GuideRequest) -> GuideResponse {
        match request {
            GuideRequest::Cards => GuideResponse::Cards(catalogue::cards()),
            GuideRequest::Film(key, Some(pattern)) => GuideResponse::Film(key, animation::of_saved(&pattern)),
            GuideRequest::Film(address, None) => {
                let animation = catalogue::animation(&address);
                GuideResponse::Film(address, animation)
            }
            GuideRequest::Exhibit(address, switches, language) => {
                GuideResponse::Exhibit(catalogue::exhibit(address.as_deref(), switches, language).map(Box::new))
            }
            GuideRequest::Lesson(action) => GuideResponse::Lesson(Box::new(self.lesson.take(action))),
        }
    }
}
