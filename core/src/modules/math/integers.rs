//! The functions of `math` on integers.

use crate::prelude::*;
use crate::types::int::{self, huge, is_negative, magnitude};

fn common_divisor(left: &IBig, right: &IBig) -> PyResult<IBig> {
    huge::gcd(&magnitude(left), &magnitude(right)).map(IBig::from)
}

/// The product of `count` numbers from `top` downwards. Halving keeps the factors of a similar size.
fn falling_product(top: &IBig, count: u64) -> PyResult<IBig> {
    if let Ok(top) = u64::try_from(top)
        && count * u64::from(64 - top.leading_zeros()) <= 64
    {
        return Ok((0..count).map(|below| top - below).product::<u64>().into());
    } else if count == 1 {
        return Ok(top.clone());
    } else if count == 0 {
        return Ok(IBig::ONE);
    }
    runtime::poll()?;
    let half = count / 2;
    int::multiply(&falling_product(top, half)?, &falling_product(&(top - &IBig::from(half)), count - half)?)
}

/// `n! / (n - k)!`, where `k` is at most `n`. `name` is what the caller knows `k` as.
fn arrangements(n: &IBig, k: &IBig, name: &str) -> PyResult<IBig> {
    let Ok(k) = i64::try_from(k) else { bail!(OverflowError, "{name} not exceed {}", i64::MAX) };
    int::reserve_bits((k as u64).saturating_mul(int::bit_length(n) as u64))?;
    falling_product(n, k as u64)
}

fn refuse_negative(n: &IBig, k: &IBig) -> PyResult<()> {
    match [("n", n), ("k", k)].into_iter().find(|(_, number)| is_negative(number)) {
        Some((name, _)) => bail!(ValueError, "{name} must be a non-negative integer"),
        None => Ok(()),
    }
}

struct Integers;

#[functions]
impl Integers {
    /// Returns 1 * 2 * ... * n.
    fn factorial(n: IBig) -> PyResult<IBig> {
        if is_negative(&n) {
            bail!(ValueError, "factorial() not defined for negative values");
        }
        arrangements(&n, &n, "factorial() argument should")
    }

    /// Returns the number of ways to put k of n things in order.
    #[signature("n, k=None, /")]
    fn perm(n: IBig, k: Option<IBig>) -> PyResult<IBig> {
        let Some(k) = k else { return Integers::factorial(n) };
        refuse_negative(&n, &k)?;
        if k > n { Ok(IBig::ZERO) } else { arrangements(&n, &k, "k must") }
    }

    /// Returns the number of ways to choose k of n things.
    fn comb(n: IBig, k: IBig) -> PyResult<IBig> {
        refuse_negative(&n, &k)?;
        if k > n {
            return Ok(IBig::ZERO);
        }
        let k = (&n - &k).min(k);
        if let (Ok(n), Ok(k)) = (u64::try_from(&n), u64::try_from(&k))
            && let Some(ways) = (0..k).try_fold(1u64, |ways, chosen| Some(ways.checked_mul(n - chosen)? / (chosen + 1)))
        {
            return Ok(ways.into());
        }
        Ok(int::floor_div_mod(&arrangements(&n, &k, "min(n - k, k) must")?, &Integers::factorial(k)?)?.0)
    }

    /// Returns the square root, rounded down to an integer.
    fn isqrt(n: IBig) -> PyResult {
        if is_negative(&n) {
            bail!(ValueError, "isqrt() argument must be nonnegative");
        }
        u64::try_from(&n)
            .map_or_else(|_| Ok(IBig::from(huge::square_root(&magnitude(&n))?).into()), |n| Ok(n.isqrt().into()))
    }

    /// Returns the greatest common divisor.
    fn gcd(integers: &[Value]) -> PyResult {
        if let [left, right] = integers
            && let Some((mut left, mut right)) = left.both_small_ints(right)
        {
            (left, right) = (left.abs(), right.abs());
            while right != 0 {
                (left, right) = (right, ops::quick::floor_div_mod(left, right).1);
            }
            return Ok(left.into());
        }
        integers
            .iter()
            .try_fold(IBig::ZERO, |divisor, next| common_divisor(&divisor, &ops::to_big_int(next)?))
            .map(Value::from)
    }

    /// Returns the least common multiple.
    fn lcm(integers: &[Value]) -> PyResult<IBig> {
        integers.iter().try_fold(IBig::ONE, |multiple, next| {
            let next = IBig::from(ops::to_big_int(next)?.into_parts().1);
            if next.is_zero() {
                return Ok(next);
            }
            int::multiply(&int::floor_div_mod(&multiple, &common_divisor(&multiple, &next)?)?.0, &next)
        })
    }
}
