//! Small sets of named values: what a row of buttons or a menu offers, and what a setting can be.

use strum::VariantArray;

/// An enum whose variants have the names that the markup and storage use. strum derives the names and the list.
pub trait Choice: Copy + PartialEq + Into<&'static str> + VariantArray {
    fn name(self) -> &'static str {
        self.into()
    }

    /// Finds the variant that has this name.
    fn named(name: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|choice| choice.name() == name)
    }
}

/// The value that a checkbox reports.
pub fn checkbox_value(is_checked: bool) -> &'static str {
    if is_checked { "on" } else { "off" }
}
