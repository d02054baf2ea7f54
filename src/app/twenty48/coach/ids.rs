//! The elements that this feature's code refers to.

crate::app::ui::element_ids! {
    Autoplay,
    AutoplayPace,
    AutoplayPaceText,
    HintDown,
    HintLeft,
    HintRight,
    HintUp,
    Hints,
    Weights,
    WeightsBox,
    WeightsRetry,
}
