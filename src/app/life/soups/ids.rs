//! The elements that this feature's code refers to.

crate::app::ui::element_ids! {
    Haul,
    HaulNote,
    HaulObjects,
    HaulSummary,
    LongestBox,
    LongestSoups,
    PanelSoups,
    SearchBox,
    SearchPause,
    SearchPlan,
    SearchStatus,
    Searches,
    SearchesBox,
    SoupLimit,
    SoupRule,
    SoupSeed,
    SoupSymmetry,
}
