//! The one place where a control's text becomes a typed command.

use super::choice::Choice;

/// A button, slider, menu or form that was used, as the markup has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    /// Its `data-do` attribute.
    pub name: String,
    /// A form's fields by their `name` attributes. Any other control has just the field `value`.
    pub fields: Vec<(String, String)>,
}

impl Control {
    /// A control with one value.
    pub fn new(name: &str, value: &str) -> Self {
        Self { name: name.to_owned(), fields: vec![("value".to_owned(), value.to_owned())] }
    }

    /// What a field holds.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// What the field `value` holds.
    pub fn value(&self) -> Option<&str> {
        self.field("value")
    }
}

/// What a command carries.
pub trait Payload: Sized {
    /// Reads it from a control. `None` is a fault in the markup, never in what a user typed.
    fn read(control: &Control) -> Option<Self>;

    /// The values that the markup must offer, if they are a fixed set.
    fn values() -> Vec<&'static str> {
        Vec::new()
    }
}

impl<T: Choice> Payload for T {
    fn read(control: &Control) -> Option<Self> {
        T::named(control.value()?)
    }

    fn values() -> Vec<&'static str> {
        T::VARIANTS.iter().map(|choice| choice.name()).collect()
    }
}

/// A choice, or with no value, none.
impl<T: Choice> Payload for Option<T> {
    fn read(control: &Control) -> Option<Self> {
        match control.value()? {
            "" => Some(None),
            name => T::named(name).map(Some),
        }
    }
}

/// A slider's position, or a row's number.
impl Payload for usize {
    fn read(control: &Control) -> Option<Self> {
        control.value()?.parse().ok()
    }
}

/// What a user typed.
impl Payload for String {
    fn read(control: &Control) -> Option<Self> {
        control.value().map(str::to_owned)
    }
}

/// A set of commands that controls can send.
pub trait Commands: Sized {
    /// The names that the markup must have, each with its payload's values. `tests/markup` checks that it does.
    fn in_markup() -> Vec<(&'static str, Vec<&'static str>)>;
    /// The command that a control stands for, if it is one of these.
    fn parse(control: &Control) -> Option<Self>;
}

/// Commands that can be put on a button which the code makes, such as one in a row of a list.
pub trait RowCommands {
    /// The `data-do` and the value that such a button needs. Only the commands under `rows` have them.
    fn button(&self) -> (&'static str, String);
}

/// Defines a feature's [`Commands`].
///
/// `"name" => Variant(Payload)` is sent by the controls whose `data-do` is that name. The commands under `rows` are sent
/// by buttons that the code makes. Those under `others` come only from keys, gestures and notices.
macro_rules! commands {
    (
        $(#[$doc:meta])*
        pub enum $name:ident { $($(#[$variant_doc:meta])* $text:literal => $variant:ident $(($payload:ty))?,)* }
        $(rows { $($(#[$row_doc:meta])* $row_text:literal => $row:ident($row_payload:ty),)+ })?
        $(others { $($others:tt)+ })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($(#[$variant_doc])* $variant $(($payload))?,)*
            $($($(#[$row_doc])* $row($row_payload),)+)?
            $($($others)+)?
        }

        const _: () = {
            use $crate::app::ui::*;

            impl Commands for $name {
                fn in_markup() -> Vec<(&'static str, Vec<&'static str>)> {
                    vec![$(($text, [Vec::new() $(, <$payload as Payload>::values())?].concat())),*]
                }

                fn parse(control: &Control) -> Option<Self> {
                    match control.name.as_str() {
                        $($text => Some(Self::$variant $((<$payload as Payload>::read(control)?))?),)*
                        $($($row_text => Payload::read(control).map(Self::$row),)+)?
                        _ => None,
                    }
                }
            }

            $(impl RowCommands for $name {
                fn button(&self) -> (&'static str, String) {
                    match self {
                        $(Self::$row(payload) => ($row_text, payload.to_string()),)+
                        _ => unreachable!("{self:?} is not a row's command"),
                    }
                }
            })?
        };
    };
}
pub(crate) use commands;

/// Defines a screen's [`Commands`], with a variant for each feature's.
macro_rules! screen_commands {
    ($(#[$doc:meta])* pub enum $name:ident { $($variant:ident($feature:ty),)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($variant($feature),)+
        }

        $(impl From<$feature> for $name {
            fn from(command: $feature) -> Self {
                Self::$variant(command)
            }
        })+

        impl $crate::app::ui::Commands for $name {
            fn in_markup() -> Vec<(&'static str, Vec<&'static str>)> {
                [$(<$feature>::in_markup()),+].concat()
            }

            fn parse(control: &$crate::app::ui::Control) -> Option<Self> {
                None$(.or_else(|| <$feature>::parse(control).map(Self::$variant)))+
            }
        }
    };
}
pub(crate) use screen_commands;
