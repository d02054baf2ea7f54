//! All that the Life screen can be asked to do. Each feature defines its own commands, in its `commands.rs`.

use crate::app::life::editing::commands::EditCommand;
use crate::app::life::exhibits::commands::ExhibitCommand;
use crate::app::life::field::commands::FieldCommand;
use crate::app::life::files::commands::FileCommand;
use crate::app::life::guide::commands::GuideCommand;
use crate::app::life::lesson::commands::LessonCommand;
use crate::app::life::library::commands::LibraryCommand;
use crate::app::life::pictures::commands::PictureCommand;
use crate::app::life::rules::commands::RuleCommand;
use crate::app::life::soups::commands::SoupCommand;
use crate::app::life::study::commands::StudyCommand;
use crate::app::ui::control::screen_commands;

screen_commands! {
    /// Buttons, keys and notices all send these.
    pub enum Command {
        Field(FieldCommand),
        Edit(EditCommand),
        Rule(RuleCommand),
        File(FileCommand),
        Picture(PictureCommand),
        Library(LibraryCommand),
        Exhibit(ExhibitCommand),
        Guide(GuideCommand),
        Lesson(LessonCommand),
        Study(StudyCommand),
        Soup(SoupCommand),
    }
}
