//! Days and dates. A time is milliseconds since 1970, and a day is counted from then in UTC.

use jiff::SignedDuration;
use jiff::civil::{self, Date, DateTime};

/// The length of a day, in milliseconds.
pub const DAY: u64 = 86_400_000;

/// The date and time in UTC. A time that is past the calendar's end gives its last moment.
pub fn utc(epoch: u64) -> DateTime {
    let elapsed = SignedDuration::from_millis(epoch.try_into().unwrap_or(i64::MAX));
    civil::datetime(1970, 1, 1, 0, 0, 0, 0).saturating_add(elapsed)
}

pub fn date_of_day(day: u64) -> Date {
    utc(day.saturating_mul(DAY)).date()
}
