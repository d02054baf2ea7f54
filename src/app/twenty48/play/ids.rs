//! The elements that this feature's code refers to.

use strum::{IntoStaticStr, VariantNames};


/// Each is the `id` of the same name, in kebab case.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Id {
    ArrowPad,
    Banner,
    BannerAnyway,
    BannerContinue,
    BannerNew,
    BannerReview,
    BannerUndo,
    Best,
    BestLabel,
    Board,
    CardBest,
    CardDaily,
    CardMoves,
    CardScore,
    CardTile,
    CardTime,
    CopyHex,
    CurrentSeed,
    Duel,
    DuelGhost,
    DuelOwn,
    EditControls,
    Game,
    GameDaily,
    GameHint,
    GameKind,
    GameMore,
    GameRedo,
    GameUndo,
    GhostLine,
    Message,
    ModeHelp,
    OwnLine,
    PlayControls,
    PuzzleControls,
    PuzzleNext,
    Score,
    ScoreBox,
    Splits,
    Timer,
    TimerBox,
    WatchControls,
    WatchTimeline,
}
