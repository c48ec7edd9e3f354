//! The Gregorian calendar, extended both ways. Days are counted as `date.toordinal` counts them.

pub const SECONDS_IN_DAY: i64 = 86_400;
/// The ordinal of 1 January 1970.
pub const EPOCH: i64 = 719_163;
const DAYS_IN_400_YEARS: i64 = 146_097;
/// Years are reckoned from March, so that a leap day comes last.
const FROM_MARCH_OF_YEAR_0: i64 = 305;

/// A month or day out of range carries over.
pub fn ordinal(year: i64, month: i64, day: i64) -> i64 {
    let months = year * 12 + month - 3;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 + day - 1 - FROM_MARCH_OF_YEAR_0
}

/// The year, month and day.
pub fn civil(ordinal: i64) -> [i64; 3] {
    let days = ordinal + FROM_MARCH_OF_YEAR_0;
    let (era, day) = (days.div_euclid(DAYS_IN_400_YEARS), days.rem_euclid(DAYS_IN_400_YEARS) as u32);
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (year * 365 + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    let (day, month) = (day - (153 * month + 2) / 5 + 1, month + 2);
    [era * 400 + i64::from(year + month / 12), (month % 12 + 1).into(), day.into()]
}

/// The hour, minute and second of a second of the day.
pub fn clock(second: i64) -> [i64; 3] {
    [second / 3600, second / 60 % 60, second % 60]
}

pub fn days_in_month(year: i64, month: i64) -> i64 {
    ordinal(year, month + 1, 1) - ordinal(year, month, 1)
}

/// Monday is 0.
pub fn weekday(ordinal: i64) -> i64 {
    (ordinal + 6).rem_euclid(7)
}

/// The year and number of the ISO week that has this Thursday.
pub fn week_of(thursday: i64) -> (i64, i64) {
    let [year, ..] = civil(thursday);
    (year, (thursday - ordinal(year, 1, 1)) / 7 + 1)
}

/// The fields of a `struct_time`.
pub fn broken_down(day: i64, [hour, minute, second]: [i64; 3], is_summer: i64) -> [i64; 9] {
    let [year, month, day_of_month] = civil(day);
    [year, month, day_of_month, hour, minute, second, weekday(day), day - ordinal(year, 1, 0), is_summer]
}

/// Since 1970, for the fields of a `struct_time`.
pub fn seconds(&[year, month, day, hour, minute, second, ..]: &[i64; 9]) -> i64 {
    (ordinal(year, month, day) - EPOCH) * SECONDS_IN_DAY + hour * 3600 + minute * 60 + second
}
