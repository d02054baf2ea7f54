//! The commands of an exhibit's caption, and the link that names an exhibit.

use super::ids::Id;
use super::state::ExhibitRequest;
use crate::app::life::context::Context;
use crate::app::life::screen::LifeScreen;
use crate::app::life::worker::protocol::Jump;
use crate::app::shell::context::Effect;
use crate::app::ui::control::commands;

commands! {
    pub enum ExhibitCommand {
        /// Run the next showpiece, or the first.
        "life.amaze" => Amaze,
        /// Switch one of a showpiece's inputs.
        "life.input" => SwitchInput(usize),
        "life.exhibit-link" => CopyExhibitLink,
        "life.close-caption" => CloseCaption,
        "life.leave-exhibits" => LeaveExhibits,
    }
}

impl LifeScreen {
    pub(crate) fn run_exhibit(&mut self, command: ExhibitCommand, context: &mut Context) {
        if !matches!(command, ExhibitCommand::CloseCaption | ExhibitCommand::CopyExhibitLink) {
            self.finish_edits(context);
        }
        match command {
            ExhibitCommand::Amaze => {
                if self.exhibits.caption().is_none() && !self.lesson.is_open() {
                    context.request(Effect::KeepAddress);
                }
                self.exhibits.ask(self.exhibits.next(), &self.guide, context);
            }
            ExhibitCommand::SwitchInput(input) => {
                if let Some(request) = self.exhibits.switched(input) {
                    self.exhibits.ask(request, &self.guide, context);
                }
            }
            ExhibitCommand::CopyExhibitLink => {
                if let Some(link) = self.exhibits.link(context) {
                    self.exports.copy_address(link, context);
                }
            }
            ExhibitCommand::CloseCaption => {
                self.exhibits.close_caption();
                context.focus(Id::Field);
            }
            ExhibitCommand::LeaveExhibits => {
                self.exhibits.leave();
                self.jump(Jump::BeforeExhibits, context);
                context.focus(Id::Field);
            }
        }
    }

    /// Opens the exhibit that the address names. If it no longer names one, goes back to the user's field.
    pub(crate) fn follow_exhibit_link(&mut self, address: Option<String>, context: &mut Context) {
        if address.is_some() {
            let request =
                ExhibitRequest { may_play: !context.environment().reduced_motion, ..ExhibitRequest::to_run(address) };
            self.exhibits.ask(request, &self.guide, context);
        } else if self.exhibits.view_behind().is_some() {
            self.run_exhibit(ExhibitCommand::LeaveExhibits, context);
        }
    }
}
