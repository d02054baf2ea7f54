//! Days and dates. A time is milliseconds since 1970, and a day is counted from then in UTC.

use chrono::{DateTime, NaiveDate, NaiveDateTime};

/// The length of a day, in milliseconds.
pub const DAY: u64 = 86_400_000;

/// The date and time in UTC. A time that is past the calendar's end gives its last moment.
pub fn utc(epoch: u64) -> NaiveDateTime {
    let time = epoch.try_into().ok().and_then(DateTime::from_timestamp_millis);
    time.map_or(NaiveDateTime::MAX, |time| time.naive_utc())
}

pub fn date_of_day(day: u64) -> NaiveDate {
    utc(day.saturating_mul(DAY)).date()
}
