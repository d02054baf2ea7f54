//! The elements that this feature's code refers to.

crate::app::ui::element_ids! {
    BestAlone,
    BestHelped,
    GamesPlayed,
    HistoryCharts,
    HistoryKind,
    ListMore,
    PastGames,
    ScoreHighest,
    ScoreLine,
    TopTiles,
    WinRate,
}
