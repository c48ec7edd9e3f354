//! Floats in hexadecimal, as in `0x1.8p+3`.

use super::compose;
use crate::format::decimal::decompose;
use crate::format::number::float_repr;
use crate::prelude::*;

pub fn write(number: f64) -> Value {
    let (sign, (mantissa, exponent)) = (if number.is_sign_negative() { "-" } else { "" }, decompose(number));
    match mantissa {
        _ if !number.is_finite() => float_repr(number).into(),
        0 => format!("{sign}0x0.0p+0").into(),
        _ => format!("{sign}0x{}.{:013x}p{:+}", mantissa >> 52, mantissa & ((1 << 52) - 1), exponent + 52).into(),
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn read_magnitude(text: &str) -> Option<f64> {
    let text = text.strip_prefix("0x").unwrap_or(text);
    let (digits, power) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (negative, power) = split_sign(power);
    if power.is_empty() || whole.len() + fraction.len() == 0 {
        return None;
    }
    let add_digit = |power: i64, digit: char| Some((power * 10 + i64::from(digit.to_digit(10)?)).min(1 << 50));
    let power = power.chars().try_fold(0, add_digit)?;
    let (mut bits, mut exponent) = (0u64, if negative { -power } else { power } - 4 * fraction.len() as i64);
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if bits >> 60 == 0 {
            bits = bits << 4 | digit;
        } else {
            (bits, exponent) = (bits | u64::from(digit != 0), exponent + 4);
        }
    }
    Some(compose(bits, exponent))
}

pub fn read(text: &str) -> PyResult<f64> {
    let text = text.trim_matches(|character| matches!(character, ' ' | '\t'..='\r')).to_ascii_lowercase();
    let (negative, text) = split_sign(&text);
    let magnitude = match (text, read_magnitude(text)) {
        ("inf" | "infinity", _) => f64::INFINITY,
        ("nan", _) => f64::NAN,
        (_, None) => bail!(ValueError, "invalid hexadecimal floating-point string"),
        (_, Some(f64::INFINITY)) => bail!(OverflowError, "hexadecimal value too large to represent as a float"),
        (_, Some(magnitude)) => magnitude,
    };
    Ok(if negative { -magnitude } else { magnitude })
}
