//! The commands of an exhibit's caption, and the link that names an exhibit.

use super::ids::Id;
use super::state::ExhibitRequest;
use crate::app::life::field::FieldCommand;
use crate::app::life::guide::Caption;
use crate::app::life::worker::TimeJump;
use crate::app::life::{Context, LifeScreen};
use crate::app::shell::{Effect, Route};
use crate::app::ui::{commands, text};

commands! {
    pub enum ExhibitCommand {
        /// Run the next showpiece, or the first.
        "life.amaze" => Amaze,
        /// Switch one of a showpiece's inputs.
        "life.input" => SwitchInput(usize),
        "life.exhibit-link" => CopyExhibitLink,
        "life.caption-details" => ToggleDetails,
        "life.close-caption" => CloseCaption,
        "life.leave-exhibits" => LeaveExhibits,
    }
}

impl LifeScreen {
    pub(crate) fn run_exhibit(&mut self, command: ExhibitCommand, context: &mut Context) {
        if !matches!(
            command,
            ExhibitCommand::ToggleDetails | ExhibitCommand::CloseCaption | ExhibitCommand::CopyExhibitLink
        ) {
            self.finish_edits(context);
        }
        match command {
            ExhibitCommand::Amaze => {
                if self.exhibits.caption().is_none() && !self.lesson.is_open() {
                    context.request(Effect::KeepAddress);
                }
                let next = self.exhibits.caption().and_then(|caption| caption.next.clone());
                self.exhibits.ask(ExhibitRequest::to_run(next), context);
            }
            ExhibitCommand::SwitchInput(input) => {
                let Some(Caption { address, switches: Some(shown), .. }) = self.exhibits.caption() else { return };
                let before = self.exhibits.awaited.as_ref().map_or(*shown, |(_, request)| request.switches);
                let request = ExhibitRequest::to_run(Some(address.clone()));
                self.exhibits.ask(ExhibitRequest { switches: before ^ (1 << input.min(1)), ..request }, context);
            }
            ExhibitCommand::CopyExhibitLink => {
                if let Some(caption) = self.exhibits.caption() {
                    self.exports.copy_plain(context.environment().address.clone() + &caption.fragment(), context);
                }
            }
            ExhibitCommand::ToggleDetails => self.exhibits.has_details = !self.exhibits.has_details,
            ExhibitCommand::CloseCaption => {
                self.exhibits.is_caption_closed = true;
                context.focus(Id::Field);
            }
            ExhibitCommand::LeaveExhibits => self.go_home(context),
        }
    }

    fn go_home(&mut self, context: &mut Context) {
        context.focus(Id::Field);
        let is_in_worker = self.player.connection.status().home_view.is_some();
        if let Some(key) = self.autosave.home_key().filter(|_| !is_in_worker) {
            return self.autosave.reopen(key.to_string(), context);
        }
        self.jump(TimeJump::Home, context);
        if is_in_worker && self.home_view_behind_exhibit().is_none() {
            let kept =
                text!("The pattern that you changed is under Recent.", "編集したパターンは「最近の盤面」にあります。");
            context.tell(kept).offering_undo(FieldCommand::Redo);
        }
    }

    /// Opens the exhibit that the address names. If it no longer names one, goes back to the user's field.
    pub(crate) fn follow_exhibit_link(&mut self, route: &Route, context: &mut Context) {
        let address = route.option("pattern");
        if address.is_some() {
            let request =
                ExhibitRequest { may_play: !context.environment().reduced_motion, ..ExhibitRequest::to_run(address) };
            self.exhibits.ask(request, context);
            self.exhibits.awaited_generation = route.option("generation");
        } else if self.exhibits.is_in_address() {
            self.run_exhibit(ExhibitCommand::LeaveExhibits, context);
        }
    }
}
