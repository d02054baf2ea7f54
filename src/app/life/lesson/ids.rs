//! The elements that this feature's code refers to.

crate::app::ui::element_ids! {
    Field,
    Lesson,
    LessonBack,
    LessonBoard,
    LessonBorn,
    LessonCheck,
    LessonCounters,
    LessonDying,
    LessonEnd,
    LessonFeedback,
    LessonFrames,
    LessonGrid,
    LessonLive,
    LessonMap,
    LessonMarks,
    LessonNext,
    LessonOutline,
    LessonPicture,
    LessonTask,
    LessonTitle,
}
