//! All that the 2048 screen can be asked to do. Each feature defines its own commands, in its `commands.rs`.

use crate::app::twenty48::coach::commands::CoachCommand;
use crate::app::twenty48::daily::commands::DailyCommand;
use crate::app::twenty48::editor::commands::EditorCommand;
use crate::app::twenty48::history::commands::HistoryCommand;
use crate::app::twenty48::play::commands::PlayCommand;
use crate::app::twenty48::replay::commands::ReplayCommand;
use crate::app::twenty48::review::commands::ReviewCommand;
use crate::app::twenty48::sharing::commands::ShareCommand;
use crate::app::ui::control::screen_commands;

screen_commands! {
    /// Buttons, keys, swipes and notices all send these.
    pub enum Command {
        Play(PlayCommand),
        Replay(ReplayCommand),
        Editor(EditorCommand),
        Daily(DailyCommand),
        History(HistoryCommand),
        Share(ShareCommand),
        Coach(CoachCommand),
        Review(ReviewCommand),
    }
}
