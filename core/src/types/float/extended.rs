//! Arithmetic with about twice a float's precision. Wasm has no fused multiply-add, so none is used.

/// The unrounded sum of two floats, of which `low` is tiny beside `high`.
#[derive(Clone, Copy, Default)]
pub struct Extended {
    pub high: f64,
    pub low: f64,
}

/// Two halves of 26 bits each, whose products are exact.
#[inline(always)]
const fn halves(number: f64) -> (f64, f64) {
    let spread = number * 134_217_729.0;
    let high = spread - (spread - number);
    (high, number - high)
}

impl Extended {
    pub const fn new(high: f64) -> Extended {
        Extended { high, low: 0.0 }
    }

    /// Exact.
    #[inline(always)]
    pub const fn sum(left: f64, right: f64) -> Extended {
        let high = left + right;
        let part = high - left;
        Extended { high, low: (left - (high - part)) + (right - part) }
    }

    /// Exact, if `large` is zero or the larger in magnitude.
    #[inline(always)]
    pub const fn ordered_sum(large: f64, small: f64) -> Extended {
        let high = large + small;
        Extended { high, low: (large - high) + small }
    }

    /// Exact, short of overflow and underflow.
    #[inline(always)]
    pub const fn product(left: f64, right: f64) -> Extended {
        let ((a, b), (c, d), high) = (halves(left), halves(right), left * right);
        Extended { high, low: (a * c - high) + a * d + b * c + b * d }
    }

    #[inline]
    pub const fn negated(self) -> Extended {
        Extended { high: -self.high, low: -self.low }
    }

    #[inline]
    pub const fn plus(self, other: Extended) -> Extended {
        let sum = Extended::sum(self.high, other.high);
        Extended::ordered_sum(sum.high, sum.low + self.low + other.low)
    }

    #[inline]
    pub const fn times(self, other: Extended) -> Extended {
        let product = Extended::product(self.high, other.high);
        Extended::ordered_sum(product.high, product.low + self.high * other.low + self.low * other.high)
    }

    pub const fn over(self, other: Extended) -> Extended {
        let first = self.high / other.high;
        let rest = self.plus(other.times(Extended::new(-first)));
        Extended::ordered_sum(first, rest.high / other.high)
    }

    /// Adds to a running total, as in Neumaier's compensated summation.
    #[inline(always)]
    pub fn accumulate(&mut self, number: f64) {
        let sum = Extended::sum(self.high, number);
        *self = Extended { high: sum.high, low: self.low + sum.low };
    }

    /// The nearest float. The correction is left out where it would spoil an infinity or a zero's sign.
    pub fn total(self) -> f64 {
        if self.low != 0.0 && self.low.is_finite() { self.high + self.low } else { self.high }
    }
}
