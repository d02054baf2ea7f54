//! The elements that this feature's code refers to.

use strum::{IntoStaticStr, VariantNames};

/// Each is the `id` of the same name, in kebab case.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Id {
    Accuracy,
    BetterBoard,
    BetterCaption,
    BetterChance,
    Board,
    Grades,
    Habits,
    HabitsBox,
    Moment,
    MomentHeading,
    MomentLine,
    MomentReason,
    NoFaults,
    StoredReviews,
    NoStoredReviews,
    PlayedBoard,
    PlayedCaption,
    PlayedChance,
    PuzzleCount,
    PuzzleStart,
    Review,
    ReviewBar,
    ReviewProgress,
    ReviewResult,
    ReviewStart,
    Trend,
    TrendChart,
    TrendFigures,
    TrendLine,
    ValueLine,
    WorstBox,
    WorstMoves,
}
