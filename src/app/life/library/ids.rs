//! The elements that this feature's code refers to.

crate::app::ui::element_ids! {
    Library,
    LibraryEmpty,
    LibraryLoading,
    LibraryStarts,
    LibraryTitle,
    Recent,
    RecentBox,
    RecentMore,
    RecentNote,
    Rename,
    RenameName,
    Saved,
    SavedBox,
    Shelves,
    SaveName,
    ShowpieceBox,
    Showpieces,
    Snake,
}
