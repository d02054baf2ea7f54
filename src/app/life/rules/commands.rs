//! The commands that change the rule or the grid, and manage the user's rule files.

use super::grid_form::GridChoice;
use crate::app::life::worker::Edit;
use crate::app::life::{Context, LifeScreen};
use crate::app::ui::{Text, commands, text};

commands! {
    pub enum RuleCommand {
        /// The worker reads the rule, since only it has the notations.
        "life.rule" => SetRule(String),
        "life.grid" => SetGrid(GridChoice),
    }
    rows {
        "life.use-rule" => UseRule(String),
        "life.delete-rule" => DeleteRule(String),
    }
    others {
        /// Bring back the rule file that has just been deleted or replaced.
        RestoreRule,
    }
}

impl LifeScreen {
    pub(crate) fn run_rule(&mut self, command: RuleCommand, context: &mut Context) {
        self.finish_edits(context);
        match command {
            RuleCommand::SetRule(rule) if rule.trim().is_empty() => {}
            RuleCommand::SetRule(rule) | RuleCommand::UseRule(rule) => self.edit(Edit::Rule(rule), context),
            RuleCommand::SetGrid(GridChoice::Fitted) => self.edit(Edit::FittedGrid, context),
            RuleCommand::SetGrid(GridChoice::Fixed(topology)) => self.edit(Edit::Grid(topology), context),
            RuleCommand::SetGrid(GridChoice::Invalid) => _ = context.warn(invalid_size()),
            RuleCommand::DeleteRule(name) => self.rule_files.delete(&name, context),
            RuleCommand::RestoreRule => self.rule_files.restore(context),
        }
    }
}

fn invalid_size() -> Text {
    text!(
        "That size is not valid. Width and height are whole numbers from 1 to 2,000,000,000; a shift is a whole number too.",
        "この大きさは無効です。幅と高さは1から2,000,000,000までの整数、ずらしも整数で入力してください。"
    )
}
