//! The elements that this feature's code refers to.

crate::app::ui::element_ids! {
    BestAlone,
    BestHelped,
    CurrentGame,
    GamesPlayed,
    HistoryCharts,
    HistoryKind,
    HistoryPage,
    HistoryPages,
    MeanScore,
    MovesASecond,
    NewerGames,
    OlderGames,
    PastGames,
    ScoreHighest,
    ScoreLine,
    TopTiles,
    WinRate,
}
