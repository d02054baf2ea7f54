//! The elements that this feature's code refers to.

use strum::{IntoStaticStr, VariantNames};

/// Each is the `id` of the same name, in kebab case.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Id {
    Ask,
    BlockAsked,
    BlockDead,
    BlockLive,
    Coordinates,
    Follow,
    Generation,
    Key,
    Life,
    LifeBack,
    LifeLoading,
    LifePlay,
    LifeProgress,
    LifeProgressBar,
    MarkAsked,
    MarkDead,
    MarkLive,
    Memory,
    Palette,
    Population,
    RuleName,
    RuleWords,
    Saving,
    Speed,
    SpeedText,
    SquaresSwitch,
    WhyText,
}
