//! The guide's side of one screen. It runs in a worker.

use super::protocol::{GuideRequest, GuideResponse};
use super::{animation, catalogue};
use crate::app::life::lesson::LessonSession;

#[derive(Default)]
pub struct GuideSession {
    lesson: LessonSession,
}

impl GuideSession {
    pub fn answer(&mut self, request: GuideRequest) -> GuideResponse {
        match request {
            GuideRequest::Cards => GuideResponse::Cards(catalogue::cards()),
            GuideRequest::Animation(key, Some(pattern)) => GuideResponse::Animation(key, animation::of_saved(&pattern)),
            GuideRequest::Animation(address, None) => {
                let animation = catalogue::animation(&address);
                GuideResponse::Animation(address, animation)
            }
            GuideRequest::Exhibit(address, switches, language) => {
                GuideResponse::Exhibit(catalogue::exhibit(address.as_deref(), switches, language).map(Box::new))
            }
            GuideRequest::Lesson(action) => GuideResponse::Lesson(Box::new(self.lesson.take(action))),
        }
    }
}
