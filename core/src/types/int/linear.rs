//! Adding long ints, and dividing them by short ones, two words at a time. The library goes word by word, and
//! in wasm a word is 32 bits.

use std::ops::Range;

use dashu_int::{DoubleWord, Sign, Word};

use crate::prelude::*;

/// With fewer words the library is as quick, and more would keep a large buffer alive.
const LENGTHS: Range<usize> = 24..1 << 16;

/// The result, if the operator and the operands suit.
pub fn operate(op: BinaryOp, left: &IBig, right: &IBig) -> Option<IBig> {
    let (sign, words) = left.as_sign_words();
    match (op, right.as_sign_words()) {
        _ if !LENGTHS.contains(&words.len()) => None,
        (BinaryOp::Add, right) => add((sign, words), right),
        (BinaryOp::Subtract, (right_sign, right)) => add((sign, words), (-right_sign, right)),
        (_, (Sign::Positive, &[divisor])) if sign == Sign::Positive && divisor >> (Word::BITS - 2) == 0 => match op {
            BinaryOp::Remainder => Some(remainder(words, divisor.into()).into()),
            BinaryOp::FloorDivide => Some(match divisor.trailing_zeros() {
                0 => divide_by_odd(words, divisor.into()),
                twos => divide_by_odd((left >> twos as usize).as_sign_words().1, (divisor >> twos).into()),
            }),
            _ => None,
        },
        _ => None,
    }
}

#[inline(always)]
fn joined([low, high]: [Word; 2]) -> DoubleWord {
    DoubleWord::from(low) | DoubleWord::from(high) << Word::BITS
}

#[inline(always)]
fn halves(number: DoubleWord) -> [Word; 2] {
    [number as Word, (number >> Word::BITS) as Word]
}

#[inline(always)]
fn widened([low, high]: [Word; 2]) -> [DoubleWord; 2] {
    [low.into(), high.into()]
}

/// The number whose words `fill` writes.
#[inline(always)]
fn build(sign: Sign, length: usize, fill: impl FnOnce(&mut [Word])) -> IBig {
    state!(fn scratch() -> RefCell<Vec<Word>> = RefCell::default());
    let mut words = scratch().borrow_mut();
    if words.len() < length {
        words.resize(length, 0);
    }
    fill(&mut words[..length]);
    IBig::from_sign_words(sign, &words[..length])
}

/// Each word's weight is replaced by its remainder, so the loop divides nothing. The divisor leaves two bits free.
fn remainder(words: &[Word], divisor: DoubleWord) -> DoubleWord {
    let first = (1 << Word::BITS) % divisor;
    let second = first * first % divisor;
    let third = second * first % divisor;
    let (pairs, top) = words.as_chunks();
    let mut rest = top.first().map_or(0, |&word| word.into());
    for &pair in pairs.iter().rev() {
        let ([a, b], [c, d]) = (widened(pair), widened(halves(rest)));
        rest = a + b * first + c * second + d * third;
    }
    rest % divisor
}

/// Without its remainder the number divides exactly, which is to multiply by an inverse from the low end up.
fn divide_by_odd(words: &[Word], divisor: DoubleWord) -> IBig {
    // Each of Newton's steps doubles the bits that are right.
    let refine =
        |inverse: DoubleWord, _| inverse.wrapping_mul(DoubleWord::wrapping_sub(2, divisor.wrapping_mul(inverse)));
    let (inverse, mut borrow) = ((0..DoubleWord::BITS.ilog2()).fold(divisor, refine), remainder(words, divisor));
    let (pairs, top) = words.as_chunks();
    build(Sign::Positive, words.len(), |quotient| {
        let (quotient_pairs, quotient_top) = quotient.as_chunks_mut();
        for (target, &pair) in quotient_pairs.iter_mut().zip(pairs) {
            let (difference, underflow) = joined(pair).overflowing_sub(borrow);
            *target = halves(difference.wrapping_mul(inverse));
            let [low, high] = widened(*target);
            borrow = ((high * divisor + ((low * divisor) >> Word::BITS)) >> Word::BITS) + DoubleWord::from(underflow);
        }
        if let ([target], [word]) = (quotient_top, top) {
            *target = word.wrapping_sub(borrow as Word).wrapping_mul(inverse as Word);
        }
    })
}

fn add(left: (Sign, &[Word]), right: (Sign, &[Word])) -> Option<IBig> {
    if !LENGTHS.contains(&right.1.len()) {
        return None;
    }
    let order = left.1.len().cmp(&right.1.len()).then_with(|| left.1.iter().rev().cmp(right.1.iter().rev()));
    let ((sign, long), (_, short)) = if order.is_ge() { (left, right) } else { (right, left) };
    Some(build(sign, long.len() + 1, |sum| {
        if left.0 == right.0 { add_words(sum, long, short, false) } else { add_words(sum, long, short, true) }
    }))
}

/// `long` is the larger number, and `sum` has one word more. A subtraction adds the complement, and one.
#[inline(always)]
fn add_words(sum: &mut [Word], long: &[Word], short: &[Word], subtracts: bool) {
    let (flip, mut carry) = (if subtracts { DoubleWord::MAX } else { 0 }, DoubleWord::from(subtracts));
    let operands = long.as_chunks().0.iter().zip(short.as_chunks().0);
    for (pair, (&left, &right)) in sum.as_chunks_mut().0.iter_mut().zip(operands) {
        let (partial, overflows) = joined(left).overflowing_add(joined(right) ^ flip);
        *pair = halves(partial.wrapping_add(carry));
        // Only all ones pass a carry on, so one pair seldom has to wait for the last.
        if partial == DoubleWord::MAX {
            std::hint::cold_path();
            carry |= DoubleWord::from(overflows);
        } else {
            carry = overflows.into();
        }
    }
    for (index, word) in sum.iter_mut().enumerate().skip(short.len() & !1) {
        let at = |words: &[Word]| words.get(index).copied().unwrap_or(0);
        carry += DoubleWord::from(at(long)) + DoubleWord::from(at(short) ^ flip as Word);
        *word = carry as Word;
        carry >>= Word::BITS;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_match_the_library() {
        let ones = |bits: usize| (IBig::ONE << bits) - IBig::ONE;
        let lengths = [1535, 1536, 1537, 1568, 1600, 1601, 4000];
        let magnitudes = lengths.into_iter().flat_map(|bits| [ones(bits), ones(bits) + IBig::ONE, ones(bits) / 7]);
        let numbers: Vec<_> = magnitudes.flat_map(|magnitude| [-&magnitude, magnitude]).collect();
        let divisors: [Word; 8] = [1, 2, 3, 10, 239, 1 << 20, 999_999_937, Word::MAX >> 2];
        for left in &numbers {
            for right in &numbers {
                assert_eq!(operate(BinaryOp::Add, left, right), Some(left + right));
                assert_eq!(operate(BinaryOp::Subtract, left, right), Some(left - right));
            }
            for right in divisors.map(IBig::from).iter().filter(|_| left.sign() == Sign::Positive) {
                assert_eq!(operate(BinaryOp::FloorDivide, left, right), Some(left / right));
                assert_eq!(operate(BinaryOp::Remainder, left, right), Some(left % right));
            }
        }
    }
}
