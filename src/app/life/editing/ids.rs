//! The elements that this feature's code refers to.

use strum::{IntoStaticStr, VariantNames};

/// Each is the `id` of the same name, in kebab case.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Id {
    BuildBar,
    BuildPlace,
    ClearOutside,
    CursorBox,
    Density,
    DensityText,
    Field,
    FillSymmetry,
    FloatingBar,
    GhostWords,
    LifeRedo,
    LifeUndo,
    Measurements,
    OpenPaste,
    PasteMode,
    PlaceLast,
    SelectBar,
    SelectionBar,
    SelectionBox,
    SelectionWords,
    Shrink,
    Strip,
}
