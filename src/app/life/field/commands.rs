//! The commands that run the field, move through its time, and move the view of it.

use num_traits::ToPrimitive;
use strum::{IntoStaticStr, VariantArray};

use super::connection::ConnectionState;
use super::ids::Id;
use crate::app::life::script::ActiveScript;
use crate::app::life::worker::{Edit, LifeRequest, TimeJump};
use crate::app::life::{Context, LifeScreen, ScreenEffect};
use crate::app::shell::{NoticeKind, WorkerId};
use crate::app::ui::{Choice, commands, split_sign, text};
use crate::life::parse_generation;

commands! {
    pub enum FieldCommand {
        "life.play" => TogglePlay,
        "life.stop" => Stop,
        "life.step" => Step,
        "life.back" => Back,
        /// Set the generations of a step, as they are being typed.
        "life.step-size" => SetStepSize(String),
        /// Give the keys back to the field.
        "life.end-step-size" => EndStepSize,
        "life.reset" => Reset,
        "life.undo" => Undo,
        "life.redo" => Redo,
        /// Go to a stop of the timeline.
        "life.seek" => Seek(usize),
        /// The worker reads the generation, since only it has big numbers.
        "life.go-to" => GoTo(String),
        "life.speed" => SetSpeed(usize),
        /// Stop following the pattern's script.
        "life.drop-script" => DropScript,
        "life.zoom" => Zoom(ZoomStep),
        "life.fit" => Fit,
        "life.follow" => ToggleFollow,
        "life.full-screen" => ToggleFullScreen,
    }
    others {
        BeginStepSize,
        Slower,
        Faster,
        RestartWorker,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ZoomStep {
    In,
    Out,
}

impl Choice for ZoomStep {}

/// The generations that Step goes on by, and Back goes back by. It is never 0.
#[derive(Clone, Copy)]
pub struct StepSize(pub i64);

impl Default for StepSize {
    fn default() -> Self {
        Self(1)
    }
}

impl StepSize {
    /// An empty box means 1.
    fn read(typed: &str) -> Option<Self> {
        let (is_back, generations) = split_sign(typed).unwrap_or((false, typed));
        let generations = if generations.trim().is_empty() { 1 } else { parse_generation(generations)?.to_i64()? };
        (generations > 0).then_some(Self(if is_back { -generations } else { generations }))
    }
}

impl LifeScreen {
    pub(crate) fn run_field(&mut self, command: FieldCommand, context: &mut Context) {
        use FieldCommand::*;
        match command {
            Zoom(_) | Fit | ToggleFollow | ToggleFullScreen | Slower | Faster | SetSpeed(_) => {}
            SetStepSize(_) | BeginStepSize | EndStepSize => {}
            TogglePlay => self.place_lifted(context),
            Undo | Redo | Stop => self.commit_stroke(context),
            // Placing it would be a new last edit, which Reset would then go past.
            Reset => {
                self.commit_stroke(context);
                self.editor.detach_piece();
            }
            _ => self.finish_edits(context),
        }
        match command {
            FieldCommand::TogglePlay if !self.player.playback.is_playing() => {
                self.mark(context);
                self.player.playback.play(context.now());
                self.cursor.pointer = None;
            }
            FieldCommand::TogglePlay => self.stop(context),
            FieldCommand::Stop => {
                self.study.job.cancel(context);
                self.picture.job.cancel(context);
                self.stop(context);
            }
            FieldCommand::Step => self.step_by(self.step.0, context),
            FieldCommand::SetStepSize(typed) => self.set_step_size(&typed, context),
            FieldCommand::BeginStepSize => {
                self.overlay.has_time = true;
                context.focus(Id::StepSize);
            }
            FieldCommand::EndStepSize => context.focus(Id::Field),
            FieldCommand::Undo => {
                if !self.editor.drop_piece() {
                    self.jump(TimeJump::Undo, context);
                }
            }
            FieldCommand::Redo => self.jump(TimeJump::Redo, context),
            FieldCommand::Back => self.step_by(-self.step.0, context),
            FieldCommand::Reset => self.jump(TimeJump::Reset, context),
            FieldCommand::Seek(stop) => self.jump(TimeJump::Seek(stop as u32), context),
            FieldCommand::GoTo(generation) => self.jump(TimeJump::Generation(generation), context),
            FieldCommand::SetSpeed(speed) => self.player.playback.set_speed(speed, context.now()),
            FieldCommand::Slower => {
                self.player.playback.set_speed(self.player.playback.speed().saturating_sub(1), context.now())
            }
            FieldCommand::Faster => self.player.playback.set_speed(self.player.playback.speed() + 1, context.now()),
            FieldCommand::DropScript => {
                if !self.player.script.script.pastes.is_empty() {
                    self.edit(Edit::DropPastes, context);
                    let said =
                        text!("The pastes were taken out of the script.", "スクリプトから貼り付けを取り除きました。");
                    context.tell(said).offering_undo(FieldCommand::Undo);
                }
                self.player.set_script(ActiveScript { start: self.player.script.start, ..ActiveScript::default() });
            }
            FieldCommand::RestartWorker if self.player.connection.state == ConnectionState::Failed => {
                self.player.connection.state = ConnectionState::ReadyToStart
            }
            FieldCommand::RestartWorker => context.outbox().kill(WorkerId::Life),
            FieldCommand::Zoom(ZoomStep::In) => self.player.viewpoint.zoom_near(self.cursor.keyboard, 1.0),
            FieldCommand::Zoom(ZoomStep::Out) => self.player.viewpoint.zoom_near(self.cursor.keyboard, -1.0),
            FieldCommand::Fit => self.player.viewpoint.fit(),
            FieldCommand::ToggleFollow => self.player.viewpoint.toggle_follow(),
            FieldCommand::ToggleFullScreen => context.ask_browser(ScreenEffect::ToggleFullScreen),
        }
    }

    fn step_by(&mut self, generations: i64, context: &mut Context) {
        if generations < 0 {
            return self.jump(TimeJump::Back(generations.unsigned_abs()), context);
        }
        self.player.playback.pause();
        self.player.viewpoint.is_follow_paused = false;
        withdraw_offers(context);
        self.player.connection.send(LifeRequest::Jump(TimeJump::Forward(generations.unsigned_abs())), context);
    }

    fn set_step_size(&mut self, typed: &str, context: &mut Context) {
        let (step, invalid) = (
            StepSize::read(typed),
            text!(
                "A step is a whole number of generations, such as 120, −30 or 2^10, below 2^63.",
                "ステップ幅は120、−30、2^10のような整数です（2^63未満）。"
            ),
        );
        match step {
            Some(_) => context.withdraw(NoticeKind::InvalidInput),
            None => _ = context.warn(invalid).of_kind(NoticeKind::InvalidInput),
        }
        self.step = step.unwrap_or_default();
    }

    pub(crate) fn stop(&mut self, context: &mut Context) {
        self.player.playback.pause();
        self.player.connection.send(LifeRequest::Stop, context);
    }

    /// Stops a field that is playing, and leaves any other work alone.
    pub(crate) fn stop_if_playing(&mut self, context: &mut Context) {
        if self.player.playback.is_playing() {
            self.stop(context);
        }
    }

    fn mark(&mut self, context: &mut Context) {
        withdraw_offers(context);
        self.player.connection.send(LifeRequest::MarkUndoPoint, context);
    }

    pub(crate) fn jump(&mut self, jump: TimeJump, context: &mut Context) {
        self.has_only_launched = false;
        self.transitions.forget(context);
        self.player.playback.pause_after_jump();
        if self.editor.lifted_from().is_some() {
            self.editor.drop_piece();
        }
        self.player.viewpoint.is_follow_paused = false;
        context.clear_notice();
        self.player.connection.send(LifeRequest::Jump(jump), context);
    }
}

/// After a run, these would go somewhere other than the notice says.
fn withdraw_offers(context: &mut Context) {
    context.withdraw_offer(FieldCommand::Reset);
    context.withdraw_offer(FieldCommand::Undo);
}
