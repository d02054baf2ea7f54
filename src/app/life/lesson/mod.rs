//! The lesson, which teaches the rules on a small board.

mod commands;
pub mod ids;
mod protocol;
mod state;
mod steps;
mod worker;

pub use commands::LessonCommand;
pub use protocol::{LessonAction, LessonPage};
pub use state::{Lesson, LessonButton};
pub use worker::LessonSession;
