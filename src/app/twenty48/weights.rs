//! The download of the advisor's trained weights.

use super::context::{Context, Errand};
use super::ids::Id;
use crate::app::ui::surface::View;
use crate::app::ui::text::{percent, text};

/// A download that gets no further for this long has failed.
const STALL_MS: f64 = 15_000.0;
/// The waits before it is tried again unasked.
const RETRY_MS: [f64; 3] = [2000.0, 10_000.0, 60_000.0];

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    NotWanted,
    /// This share had arrived at this time.
    Loading(f32, f64),
    /// The worker has them.
    Arrived,
    InUse,
    /// With the time to try again at.
    Failed(Option<f64>),
}

#[derive(Default)]
pub struct Weights {
    stage: Stage,
    failures: usize,
    /// When the timer that looks for a stall is due.
    alarm: f64,
}

impl Weights {
    pub fn want(&mut self, context: &mut Context) {
        if self.stage == Stage::NotWanted {
            self.fetch(context);
        }
    }

    /// The user has asked for advice, so a failed download is worth another try.
    pub fn retry(&mut self, context: &mut Context) {
        if matches!(self.stage, Stage::Failed(_)) {
            self.fetch(context);
        }
    }

    fn fetch(&mut self, context: &mut Context) {
        self.stage = Stage::Loading(0.0, context.now());
        context.errand(Errand::FetchWeights);
    }

    pub fn keep_up(&mut self, context: &mut Context) {
        let now = context.now();
        match self.stage {
            Stage::Loading(_, since) if now >= since + STALL_MS => self.note_failure(context),
            Stage::Loading(_, since) if now >= self.alarm => {
                self.alarm = since + STALL_MS;
                context.wake_at(self.alarm);
            }
            Stage::Failed(Some(due)) if now >= due => self.fetch(context),
            _ => {}
        }
    }

    pub fn note_progress(&mut self, share: f32, context: &Context) {
        self.stage = Stage::Loading(share, context.now());
    }

    pub fn note_arrival(&mut self) {
        self.stage = Stage::Arrived;
    }

    pub fn note_in_use(&mut self) {
        self.stage = Stage::InUse;
    }

    pub fn note_failure(&mut self, context: &mut Context) {
        let due = RETRY_MS.get(self.failures).map(|wait| context.now() + wait);
        self.failures += 1;
        self.stage = Stage::Failed(due);
        if let Some(due) = due {
            context.wake_at(due);
        }
    }

    pub fn show(&self, view: &mut View) {
        let words = match self.stage {
            Stage::NotWanted => text!(
                "The trained evaluator downloads for autoplay, and for advice from 8192 on.",
                "学習済みの評価データは、自動プレイと8192以降の助言のときにダウンロードされます。"
            ),
            Stage::Loading(share, _) => {
                let share = percent(share);
                text!(
                    "Downloading the trained evaluator: {share}%. The built-in one serves meanwhile.",
                    "学習済みの評価データを取得中：{share}%。その間は内蔵の評価を使います。"
                )
            }
            Stage::Arrived => text!("Starting the trained evaluator…", "学習済みの評価を準備しています…"),
            Stage::InUse => text!("Using the trained evaluator.", "学習済みの評価を使っています。"),
            Stage::Failed(_) => text!(
                "The trained evaluator could not be loaded, so the built-in one is in use.",
                "学習済みの評価データを読み込めなかったため、内蔵の評価を使っています。"
            ),
        };
        view.text(Id::Weights, &words);
        view.show(Id::WeightsRetry, matches!(self.stage, Stage::Failed(_)));
    }
}
