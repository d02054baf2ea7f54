//! Reads a whole number from a field of a form.

use std::ops::RangeInclusive;

use crate::app::ui::text::{Text, grouped, text};
use crate::life::parse_generation;

/// Returns `None` if nothing was typed. `what` names the field in the message that refuses a bad number.
pub fn typed_number(typed: &str, range: RangeInclusive<u64>, what: Text) -> Result<Option<u64>, Text> {
    if typed.is_empty() {
        return Ok(None);
    }
    let number = parse_generation(typed).and_then(|number| u64::try_from(number).ok());
    number.filter(|number| range.contains(number)).map(Some).ok_or_else(|| {
        let [least, most] = [range.start(), range.end()].map(grouped);
        what.then(&text!(
            "must be a whole number from {least} to {most}.",
            "は{least}から{most}までの整数で入力してください。"
        ))
    })
}
