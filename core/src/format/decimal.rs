//! The decimal digits of floats and machine integers, without sign or padding.

use std::io::Write;

use smallvec::SmallVec;

pub type Ascii = SmallVec<u8, 32>;

/// No float has a digit other than zero this far out.
const MOST_DIGITS: usize = 1100;

pub const POWERS_OF_TEN: [u64; 20] = {
    let (mut powers, mut index) = ([1; 20], 1);
    while index < 20 {
        powers[index] = powers[index - 1] * 10;
        index += 1;
    }
    powers
};

/// Writes the number at the end of the buffer, and gives that part.
#[inline]
pub fn integer_digits(mut number: u64, buffer: &mut [u8; 24]) -> &[u8] {
    let mut start = buffer.len();
    loop {
        start -= 1;
        buffer[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            return &buffer[start..];
        }
    }
}

/// The magnitude of a finite float, as `mantissa * 2**exponent`.
#[inline]
pub fn decompose(number: f64) -> (u64, i32) {
    let (fraction, biased) = (number.to_bits() & ((1 << 52) - 1), (number.to_bits() >> 52 & 0x7ff) as i32);
    if biased == 0 { (fraction, -1074) } else { (fraction | 1 << 52, biased - 1075) }
}

/// The magnitude times `10**places`, rounded exactly with ties to even, if machine integers can do it.
pub fn scaled(number: f64, places: usize) -> Option<u64> {
    let (mantissa, exponent) = decompose(number);
    let product = u128::from(mantissa) * u128::from(*POWERS_OF_TEN.get(places)?);
    let shift = u32::try_from(-exponent).ok().filter(|&shift| shift > 0)?.min(127);
    let is_odd = product >> shift & 1;
    u64::try_from((product + (1 << (shift - 1)) - 1 + is_odd) >> shift).ok()
}

fn push_zeros(text: &mut Ascii, count: usize) {
    (0..count).for_each(|_| text.push(b'0'));
}

/// `0.digits * 10**point`. Zero is the digit 0 with its point at 1.
pub struct Decimal {
    digits: Ascii,
    pub point: i64,
}

impl Decimal {
    /// Reads what Rust libraries write: digits, perhaps a point, perhaps an exponent.
    fn read(text: &[u8]) -> Decimal {
        let (mantissa, exponent) = text.split_at(text.iter().position(|&byte| byte == b'e').unwrap_or(text.len()));
        let digit_value = |byte: &u8| byte.is_ascii_digit().then(|| i64::from(byte - b'0'));
        let power = exponent.iter().filter_map(digit_value).fold(0, |power, digit| power * 10 + digit);
        let whole = mantissa.iter().position(|&byte| byte == b'.').unwrap_or(mantissa.len());
        let mut point = whole as i64 + if exponent.get(1) == Some(&b'-') { -power } else { power };
        let mut digits = Ascii::new();
        for &byte in mantissa {
            match byte {
                b'.' => {}
                b'0' if digits.is_empty() => point -= 1,
                _ => digits.push(byte),
            }
        }
        while digits.last() == Some(&b'0') {
            digits.pop();
        }
        if digits.is_empty() { Decimal { digits: Ascii::from(*b"0"), point: 1 } } else { Decimal { digits, point } }
    }

    fn written(arguments: std::fmt::Arguments) -> Decimal {
        let mut text = Vec::with_capacity(32);
        let _ = text.write_fmt(arguments);
        Decimal::read(&text)
    }

    /// The fewest digits that read back as the number.
    pub fn shortest(number: f64) -> Decimal {
        Decimal::read(ryu::Buffer::new().format_finite(number.abs()).as_bytes())
    }

    pub fn significant(number: f64, count: usize) -> Decimal {
        Decimal::written(format_args!("{:.*e}", count.clamp(1, MOST_DIGITS) - 1, number.abs()))
    }

    pub fn with_places(number: f64, places: usize) -> Decimal {
        match scaled(number, places) {
            Some(0) => Decimal::read(b"0"),
            Some(scaled) => {
                let digits = Ascii::from(integer_digits(scaled, &mut [0; 24]));
                Decimal { point: digits.len() as i64 - places as i64, digits }
            }
            None => Decimal::written(format_args!("{:.*}", places.min(MOST_DIGITS), number.abs())),
        }
    }

    pub fn is_zero(&self) -> bool {
        self.digits[0] == b'0'
    }

    /// With at least this many digits after the point.
    pub fn write_fixed(&self, text: &mut Ascii, places: usize, keep_point: bool) {
        self.write_around(text, self.point, places, keep_point);
    }

    pub fn write_scientific(&self, text: &mut Ascii, places: usize, keep_point: bool) {
        self.write_around(text, 1, places, keep_point);
        let exponent = self.point - 1;
        text.extend_from_slice_copy(if exponent < 0 { b"e-" } else { b"e+" });
        push_zeros(text, usize::from(exponent.abs() < 10));
        text.extend_from_slice_copy(integer_digits(exponent.unsigned_abs(), &mut [0; 24]));
    }

    fn write_around(&self, text: &mut Ascii, point: i64, places: usize, keep_point: bool) {
        let (before, leading_zeros) = (point.max(0) as usize, (-point).max(0) as usize);
        let (whole, fraction) = self.digits.split_at(before.min(self.digits.len()));
        whole.iter().for_each(|&digit| text.push(digit));
        push_zeros(text, before.max(1) - whole.len());
        if keep_point || places > 0 || !fraction.is_empty() {
            text.push(b'.');
        }
        push_zeros(text, leading_zeros);
        fraction.iter().for_each(|&digit| text.push(digit));
        push_zeros(text, places.saturating_sub(leading_zeros + fraction.len()));
    }
}
