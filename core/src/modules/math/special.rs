//! `gamma`, `lgamma` and `cbrt`. Programs print every digit, so each takes the steps that CPython takes on Linux.

use std::f64::consts::PI;

use crate::types::float::elementary::{cos, exp, log, pow, sin};

// Lanczos's approximation with 13 terms, as a ratio of polynomials. The lowest power comes first.
const G: f64 = 6.024_680_040_776_73;
const NUMERATOR: [f64; 13] = [
    23531376880.41076,
    42919803642.6491,
    35711959237.35567,
    17921034426.03721,
    6039542586.352028,
    1439720407.3117216,
    248874557.86205417,
    31426415.585400194,
    2876370.6289353725,
    186056.26539522348,
    8071.672002365816,
    210.82427775157936,
    2.5066282746310002,
];
const DENOMINATOR: [u32; 13] =
    [0, 39916800, 120543840, 150917976, 105258076, 45995730, 13339535, 2637558, 357423, 32670, 1925, 66, 1];
/// Below this, `gamma(x)` is `1 / x`.
const TINY: f64 = 1e-20;

fn lanczos_sum(x: f64) -> f64 {
    let term = |index: usize| (NUMERATOR[index], f64::from(DENOMINATOR[index]));
    // Powers of a large x would overflow, so it divides instead.
    let (above, below) = if x < 5.0 {
        (0..13).rev().map(term).fold((0.0, 0.0), |sums, term| (sums.0 * x + term.0, sums.1 * x + term.1))
    } else {
        (0..13).map(term).fold((0.0, 0.0), |sums, term| (sums.0 / x + term.0, sums.1 / x + term.1))
    };
    above / below
}

/// `sin(pi * x)`, for a positive x.
fn sin_pi(x: f64) -> f64 {
    let turn = x % 2.0;
    match (2.0 * turn).round() as u8 {
        0 => sin(PI * turn),
        1 => cos(PI * (turn - 0.5)),
        2 => sin(PI * (1.0 - turn)),
        3 => -cos(PI * (turn - 1.5)),
        _ => sin(PI * (turn - 2.0)),
    }
}

/// The caller has refused the poles.
pub fn gamma(x: f64) -> f64 {
    let size = x.abs();
    if !(TINY..=200.0).contains(&size) {
        return libm::tgamma(x);
    } else if x.floor() == x && x <= 23.0 {
        return (1..x as u8).map(f64::from).product();
    }
    let shift = G - 0.5;
    let base = size + shift;
    let rounding = if size > shift { base - size - shift } else { base - shift - size } * G / base;
    let start =
        if x < 0.0 { -PI / sin_pi(size) / size * exp(base) / lanczos_sum(size) } else { lanczos_sum(size) / exp(base) };
    let corrected = start + rounding.copysign(rounding * x) * start;
    // The power alone would overflow, so it is applied in two halves.
    let (factor, times) = if size < 140.0 { (pow(base, size - 0.5), 1) } else { (pow(base, size / 2.0 - 0.25), 2) };
    (0..times).fold(corrected, |result, _| if x < 0.0 { result / factor } else { result * factor })
}

/// The caller has refused the poles.
pub fn lgamma(x: f64) -> f64 {
    let size = x.abs();
    if !x.is_finite() {
        return size;
    } else if x == 1.0 || x == 2.0 {
        return 0.0;
    } else if size < TINY {
        return -log(size);
    }
    let of_size = log(lanczos_sum(size)) - G + (size - 0.5) * (log(size + G - 0.5) - 1.0);
    if x < 0.0 { log(PI) - log(sin_pi(size).abs()) - log(size) - of_size } else { of_size }
}

/// A polynomial's estimate for the mantissa, and then one step of Halley's method.
pub fn cbrt(x: f64) -> f64 {
    const ESTIMATE: [f64; 7] = [
        -0.14526389938548637,
        0.7849323449766392,
        -1.8346927748361308,
        2.4469312256353444,
        -2.114994941673713,
        1.508191937815849,
        0.35489576504391984,
    ];
    const ROOTS: [f64; 2] = [1.2599210498948732, 1.5874010519681996];
    if x == 0.0 || !x.is_finite() {
        return x;
    }
    let (mantissa, exponent) = libm::frexp(x.abs());
    let guess = ESTIMATE.iter().fold(0.0, |sum, coefficient| sum * mantissa + coefficient);
    let cube = guess * guess * guess;
    let scale = [1.0 / ROOTS[1], 1.0 / ROOTS[0], 1.0, ROOTS[0], ROOTS[1]][(2 + exponent % 3) as usize];
    libm::ldexp(guess * (cube + 2.0 * mantissa) / (2.0 * cube + mantissa) * scale, exponent / 3).copysign(x)
}
