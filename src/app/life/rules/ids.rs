//! The elements that this feature's code refers to.

crate::app::ui::element_ids! {
    CurrentRule,
    GridEdges,
    GridHeight,
    GridShape,
    GridShift,
    GridWidth,
    NamedRules,
    RuleFiles,
    RuleMenu,
    RuleText,
}
