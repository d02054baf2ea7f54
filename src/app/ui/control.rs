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
        T::ALL.iter().map(|choice| choice.name()).collect()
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
    /// The names that the markup must have, each with its payload's values. `tests/markup` holds it to that.
    fn in_markup() -> Vec<(&'static str, Vec<&'static str>)>;

    /// The command that a control stands for, if it is one of these.
    fn parse(control: &Control) -> Option<Self>;
}

/// Commands for the buttons of lists, which the code makes and the markup does not have.
pub trait RowCommands {
    /// The name and value that a button needs in order to send this.
    fn written(&self) -> (&'static str, String);
}

/// Defines an enum of [`Commands`]. Each `"name" => Variant(Payload)` is sent by the controls with that `data-do`.
/// `and` names a variant that holds more of them, `rows` one that holds [`row_commands!`], and what follows `others` comes only from keys, gestures
/// and notices.
macro_rules! commands {
    (
        $(#[$doc:meta])*
        pub enum $name:ident { $($(#[$variant_doc:meta])* $text:literal => $variant:ident $(($payload:ty))?,)+ }
        $(and { $part:ident($more:ty) })?
        $(rows { $row:ident($rows:ty) })?
        $(others { $($others:tt)+ })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($(#[$variant_doc])* $variant $(($payload))?,)+
            $($part($more),)?
            $($row($rows),)?
            $($($others)+)?
        }

        impl $crate::app::ui::control::Commands for $name {
            fn in_markup() -> Vec<(&'static str, Vec<&'static str>)> {
                let own = vec![$(($text, [Vec::new() $(, <$payload as $crate::app::ui::control::Payload>::values())?].concat())),+];
                [own $(, <$more as $crate::app::ui::control::Commands>::in_markup())?].concat()
            }

            fn parse(control: &$crate::app::ui::control::Control) -> Option<Self> {
                match control.name.as_str() {
                    $($text => Some(Self::$variant $((<$payload as $crate::app::ui::control::Payload>::read(control)?))?),)+
                    _ => None
                        $(.or(<$more as $crate::app::ui::control::Commands>::parse(control).map(Self::$part)))?
                        $(.or(<$rows as $crate::app::ui::control::Payload>::read(control).map(Self::$row)))?,
                }
            }
        }
    };
}
pub(crate) use commands;

/// Defines an enum of [`RowCommands`]. Each payload's `Display` is what its [`Payload`] reads.
macro_rules! row_commands {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $text:literal => $variant:ident($payload:ty),)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($(#[$variant_doc])* $variant($payload),)+
        }

        impl $crate::app::ui::control::Payload for $name {
            fn read(control: &$crate::app::ui::control::Control) -> Option<Self> {
                match control.name.as_str() {
                    $($text => <$payload as $crate::app::ui::control::Payload>::read(control).map(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl $crate::app::ui::control::RowCommands for $name {
            fn written(&self) -> (&'static str, String) {
                match self {
                    $(Self::$variant(payload) => ($text, payload.to_string()),)+
                }
            }
        }
    };
}
pub(crate) use row_commands;
