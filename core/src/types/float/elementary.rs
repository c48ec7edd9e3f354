//! The elementary functions. `libm` is within one unit in the last place, but glibc nearly always rounds
//! correctly, and programs print every digit. So ordinary arguments are worked in extended precision, from
//! tables that the compiler computes, and only the extremes are left to `libm`.

use std::f64::consts::{FRAC_2_PI, LN_2, LOG2_E, LOG10_E};

use super::extended::Extended;

const ONE: Extended = Extended::new(1.0);
const LN2: Extended = Extended { high: LN_2, low: 2.319_046_813_846_299_6e-17 };
const LOG2E: Extended = ONE.over(LN2);

/// Sums `x**n / n!` over every `stride`th `n` from `first` on. With a stride of two, the signs alternate.
const fn taylor(x: Extended, first: u32, stride: u32) -> Extended {
    let (mut sum, mut term, mut n) = (Extended::new(0.0), ONE, 0);
    while n < 30 {
        if n % stride == first {
            sum = sum.plus(if stride == 2 && n % 4 >= 2 { term.negated() } else { term });
        }
        n += 1;
        term = term.times(x).over(Extended::new(n as f64));
    }
    sum
}

/// Twice the inverse hyperbolic tangent of `(x - 1) / (x + 1)`.
const fn series_log(x: f64) -> Extended {
    let ratio = Extended::sum(x, -1.0).over(Extended::sum(x, 1.0));
    let (mut sum, mut power, mut n) = (Extended::new(0.0), ratio, 1);
    while n < 45 {
        sum = sum.plus(power.over(Extended::new(n as f64 / 2.0)));
        power = power.times(ratio).times(ratio);
        n += 2;
    }
    sum
}

macro_rules! table {
    ($(#[$doc:meta])* $name:ident[$length:literal] = |$index:ident| $entry:expr) => {
        $(#[$doc])*
        static $name: [Extended; $length] = {
            let (mut table, mut at) = ([ONE; $length], 0);
            while at < $length {
                let $index = at as f64;
                table[at] = $entry;
                at += 1;
            }
            table
        };
    };
}

table!(POWERS_OF_TWO[64] = |index| taylor(LN2.times(Extended::new(index / 64.0)), 0, 1));
table!(LOGS_OF_INVERSES[97] = |index| series_log(128.0 / (96.0 + index)));
table!(SINES[52] = |index| taylor(Extended::new(index / 64.0), 1, 2));
table!(COSINES[52] = |index| taylor(Extended::new(index / 64.0), 0, 2));

/// The nearest whole number, for a magnitude below 2**51.
#[inline(always)]
fn nearest(x: f64) -> f64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    x + SHIFT - SHIFT
}

/// The highest power's coefficient comes first.
#[inline(always)]
fn polynomial<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    coefficients[1..].iter().fold(coefficients[0], |sum, coefficient| sum * x + coefficient)
}

/// For a magnitude below 700.
fn exp_of(x: Extended) -> f64 {
    // Short enough for its multiples to be exact.
    const HEAD: f64 = f64::from_bits(LN_2.to_bits() >> 20 << 20);
    const TAIL: f64 = LN_2 - HEAD + LN2.low;
    let steps = nearest(x.high * (64.0 * LOG2_E));
    let Extended { high: rest, low } = Extended::sum(x.high - steps * (HEAD / 64.0), x.low - steps * (TAIL / 64.0));
    let curve =
        low + rest * rest * polynomial(rest, [1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5]);
    let (steps, power) = (steps as i32, POWERS_OF_TWO[(steps as i32 & 63) as usize]);
    let slope = Extended::product(power.high, rest);
    let sum = Extended::ordered_sum(power.high, slope.high);
    let scale = f64::from_bits(((1023 + (steps >> 6)) as u64) << 52);
    (sum.high + (sum.low + slope.low + power.low * (1.0 + rest) + power.high * curve)) * scale
}

/// For a positive normal number.
fn log_of(x: f64) -> Extended {
    let twos = (x.to_bits() as i64 - 0.75f64.to_bits() as i64) >> 52;
    let mantissa = f64::from_bits((x.to_bits() as i64 - (twos << 52)) as u64);
    let step = nearest(mantissa * 128.0);
    let scaled = Extended::product(mantissa, 128.0 / step);
    let Extended { high: rest, low } = Extended::sum(scaled.high - 1.0, scaled.low);
    let square = Extended::product(rest, -0.5 * rest);
    let series = polynomial(rest, [1.0 / 9.0, -1.0 / 8.0, 1.0 / 7.0, -1.0 / 6.0, 0.2, -0.25, 1.0 / 3.0]);
    let mut near_one = Extended::ordered_sum(rest, square.high);
    near_one.low += square.low + low * (1.0 - rest) + rest * rest * rest * series;
    LN2.times(Extended::new(twos as f64)).plus(LOGS_OF_INVERSES[step as usize - 96].negated()).plus(near_one)
}

fn has_ordinary_log(x: f64) -> bool {
    (f64::MIN_POSITIVE..f64::INFINITY).contains(&x)
}

pub fn exp(x: f64) -> f64 {
    if x.abs() < 700.0 { exp_of(Extended::new(x)) } else { libm::exp(x) }
}

pub fn log(x: f64) -> f64 {
    if has_ordinary_log(x) { log_of(x).high } else { libm::log(x) }
}

pub fn log2(x: f64) -> f64 {
    if has_ordinary_log(x) { log_of(x).times(LOG2E).high } else { libm::log2(x) }
}

/// In the steps that glibc takes, which does not round this one correctly.
pub fn log10(x: f64) -> f64 {
    if !has_ordinary_log(x) {
        return libm::log10(x);
    }
    let twos = libm::ilogb(x) + i32::from(x < 1.0);
    let (head, tail) = (f64::from_bits(0x3FD3_4413_509F_6000), f64::from_bits(0x3D59_FEF3_11F1_2B36));
    f64::from(twos) * tail + LOG10_E * log(libm::scalbn(x, -twos)) + f64::from(twos) * head
}

pub fn pow(base: f64, exponent: f64) -> f64 {
    let is_whole = exponent.trunc() == exponent;
    if exponent == 0.5 && base > 0.0 {
        return base.sqrt();
    } else if let halves = exponent.abs() * 2.0
        && (1.0..=16.0).contains(&halves)
        && halves.trunc() == halves
        && (1e-30..1e30).contains(&if is_whole { base.abs() } else { base })
    {
        let first = if is_whole { Extended::new(base) } else { root_of(Extended::new(base)) };
        let power = (0..(halves as u32 - 1) / 2).fold(first, |power, _| power.times(Extended::new(base)));
        let Extended { high, low } = if exponent < 0.0 { ONE.over(power) } else { power };
        return high + low;
    } else if has_ordinary_log(if is_whole { base.abs() } else { base }) && exponent.abs() < 1e18 {
        let log = log_of(base.abs()).times(Extended::new(exponent));
        if log.high.abs() < 700.0 {
            return if base < 0.0 && exponent as i64 & 1 == 1 { -exp_of(log) } else { exp_of(log) };
        }
    }
    libm::pow(base, exponent)
}

/// The angle as a number of quarter turns and a remainder, if it is neither tiny nor huge.
fn quarter_turns(x: f64) -> Option<(i32, Extended)> {
    // A quarter turn, in parts of which the first three have exact multiples.
    const PARTS: [f64; 4] =
        [1.570_796_326_734_125_6, 6.077_100_506_303_966e-11, 2.022_266_248_711_166_5e-21, 8.478_427_660_368_9e-32];
    (1e-100..1e6).contains(&x.abs()).then(|| {
        let turns = nearest(x * FRAC_2_PI);
        let last = Extended { high: -turns * PARTS[2], low: -turns * PARTS[3] };
        (turns as i32, Extended::sum(x - turns * PARTS[0], -turns * PARTS[1]).plus(last))
    })
}

fn sine(turns: i32, angle: Extended) -> Extended {
    let step = nearest(angle.high * 64.0);
    let (rest, index) = (angle.high - step / 64.0, step.abs() as usize);
    let (sin, cos) = (if step < 0.0 { SINES[index].negated() } else { SINES[index] }, COSINES[index]);
    let (value, slope) = if turns & 1 == 0 { (sin, cos) } else { (cos, sin.negated()) };
    let square = rest * rest;
    let even = square * polynomial(square, [-1.0 / 720.0, 1.0 / 24.0, -0.5]) - rest * angle.low;
    let odd = rest * square * polynomial(square, [-1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0]) + angle.low;
    let mut change = Extended::product(slope.high, rest);
    change.low += slope.low * rest + slope.high * odd + value.high * even;
    if turns & 2 == 0 { value.plus(change) } else { value.plus(change).negated() }
}

pub fn sin(x: f64) -> f64 {
    quarter_turns(x).map_or_else(|| libm::sin(x), |(turns, rest)| sine(turns, rest).high)
}

pub fn cos(x: f64) -> f64 {
    quarter_turns(x).map_or_else(|| libm::cos(x), |(turns, rest)| sine(turns + 1, rest).high)
}

pub fn tan(x: f64) -> f64 {
    quarter_turns(x).map_or_else(|| libm::tan(x), |(turns, rest)| sine(turns, rest).over(sine(turns + 1, rest)).high)
}

/// `libm`'s estimate, improved by one of Newton's steps.
fn angle_of(y: Extended, x: Extended) -> f64 {
    let estimate = libm::atan2(y.high, x.high);
    match quarter_turns(estimate).filter(|_| (1e-100..1e100).contains(&(x.high.abs() + y.high.abs()))) {
        Some((turns, rest)) => {
            let (sin, cos) = (sine(turns, rest), sine(turns + 1, rest));
            estimate + y.times(cos).plus(x.times(sin).negated()).high / (x.high * cos.high + y.high * sin.high)
        }
        None => estimate,
    }
}

/// The square root of `1 - x * x`.
fn other_leg(x: f64) -> Extended {
    root_of(Extended::sum(1.0, x).times(Extended::sum(1.0, -x)))
}

#[inline]
fn root_of(square: Extended) -> Extended {
    let root = square.high.sqrt();
    let low = if root > 0.0 { square.plus(Extended::product(root, -root)).high / (2.0 * root) } else { 0.0 };
    Extended { high: root, low }
}

pub fn atan2(y: f64, x: f64) -> f64 {
    angle_of(Extended::new(y), Extended::new(x))
}

pub fn atan(x: f64) -> f64 {
    atan2(x, 1.0)
}

pub fn asin(x: f64) -> f64 {
    angle_of(Extended::new(x), other_leg(x))
}

pub fn acos(x: f64) -> f64 {
    angle_of(other_leg(x), Extended::new(x))
}

// The hyperbolic functions use the identities that glibc uses, so that they round alike.

pub fn sinh(x: f64) -> f64 {
    let grown = libm::expm1(x.abs());
    0.5f64.copysign(x)
        * match x.abs() {
            ..1.0 => 2.0 * grown - grown * grown / (grown + 1.0),
            ..22.0 => grown + grown / (grown + 1.0),
            ..700.0 => exp(x.abs()),
            _ => return libm::sinh(x),
        }
}

pub fn cosh(x: f64) -> f64 {
    if !(LN_2 / 2.0..700.0).contains(&x.abs()) {
        return libm::cosh(x);
    }
    let grown = exp(x.abs());
    0.5 * grown + 0.5 / grown
}

pub fn tanh(x: f64) -> f64 {
    let magnitude = if x.abs() >= 1.0 {
        1.0 - 2.0 / (libm::expm1(2.0 * x.abs()) + 2.0)
    } else {
        let shrunk = libm::expm1(-2.0 * x.abs());
        -shrunk / (shrunk + 2.0)
    };
    magnitude.copysign(x)
}
