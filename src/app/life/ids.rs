//! The elements of the Life screen that the code refers to.

use strum::{IntoStaticStr, VariantNames};

/// Each is the `id` of the same name, in kebab case.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Id {
    // main.html
    Life,
    Strip,
    LifeUndo,
    LifeRedo,
    LifeMore,
    FieldBox,
    Field,
    SelectionBox,
    CursorBox,
    LifeLoading,
    Coordinates,
    SelectBar,
    SelectionBar,
    FloatingBar,
    OpenPaste,
    LifeProgress,
    LifeProgressBar,
    LifeBack,
    LifePlay,
    SpeedText,
    Speed,
    Generation,
    Population,
    PatternFile,
    // panel-file.html
    PanelFile,
    About,
    AboutName,
    AboutAuthor,
    AboutComments,
    Formats,
    LifeLinkBox,
    LifeLink,
    // panel-library.html
    PanelLibrary,
    Shelves,
    RecentBox,
    RecentMore,
    Recent,
    RecentNote,
    LibraryTitle,
    Library,
    LibraryEmpty,
    // panel-rule.html
    PanelRule,
    DensityText,
    Density,
    CurrentRule,
    RuleMenu,
    NamedRules,
    RuleText,
    GridShape,
    GridWidth,
    GridHeight,
    GridShift,
    GridEdges,
    // panel-study.html
    PanelStudy,
    StudySelection,
    Finding,
    FindingSummary,
    FindingApgcode,
    Census,
    CensusNote,
    LifeTimeline,
    PopulationLine,
    PopulationRange,
    // panel-view.html
    PanelView,
    Follow,
    Memory,
    // rename.html
    Rename,
    RenameName,
}
