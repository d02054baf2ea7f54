//! Small sets of named values: what a row of buttons or a menu offers, and what a setting can be.

/// One of a fixed set of values, each with the name that the markup and storage give it.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every value. Where there is a default, it comes first.
    const ALL: &'static [Self];

    /// Its name.
    fn name(self) -> &'static str;

    /// The inverse of [`name`](Self::name).
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name() == name)
    }
}

/// Defines an enum that is a [`Choice`], with its first variant as the default.
macro_rules! choices {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $crate::app::ui::choice::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                [$($text),+][self as usize]
            }
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::app::ui::choice::Choice>::ALL[0]
            }
        }
    };
}
pub(crate) use choices;

/// A checkbox.
impl Choice for bool {
    const ALL: &'static [Self] = &[false, true];

    fn name(self) -> &'static str {
        if self { "on" } else { "off" }
    }
}
