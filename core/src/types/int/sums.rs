//! Adding long ints two words at a time. The library goes word by word, which in wasm is 32 bits.

use dashu_int::{DoubleWord, Sign, Word};

use crate::prelude::*;

/// Below this many words, the library is as quick.
const FEWEST_WORDS: usize = 24;

state!(fn scratch() -> RefCell<Vec<Word>> = RefCell::default());

pub fn add(left: &IBig, right: &IBig) -> IBig {
    combine(left, right, Sign::Positive).unwrap_or_else(|| left + right)
}

pub fn subtract(left: &IBig, right: &IBig) -> IBig {
    combine(left, right, Sign::Negative).unwrap_or_else(|| left - right)
}

/// `left + sign * right`, if both are long but not enormous.
fn combine(left: &IBig, right: &IBig, sign: Sign) -> Option<IBig> {
    let (left, (right_sign, right_words)) = (left.as_sign_words(), right.as_sign_words());
    let right = (right_sign * sign, right_words);
    if ![left, right].iter().all(|(_, words)| (FEWEST_WORDS..1 << 16).contains(&words.len())) {
        return None;
    }
    let order = left.1.len().cmp(&right.1.len()).then_with(|| left.1.iter().rev().cmp(right.1.iter().rev()));
    let ((sign, long), (_, short)) = if order.is_ge() { (left, right) } else { (right, left) };
    let mut sum = scratch().borrow_mut();
    if sum.len() <= long.len() {
        sum.resize(long.len() + 1, 0);
    }
    add_words(&mut sum[..=long.len()], long, short, left.0 != right.0);
    Some(IBig::from_sign_words(sign, &sum[..=long.len()]))
}

/// `long` is the larger number, and `sum` has one word more. A subtraction adds the complement, and one.
fn add_words(sum: &mut [Word], long: &[Word], short: &[Word], subtracts: bool) {
    let joined = |[low, high]: [Word; 2]| DoubleWord::from(low) | DoubleWord::from(high) << Word::BITS;
    let (flip, mut carry) = (if subtracts { DoubleWord::MAX } else { 0 }, DoubleWord::from(subtracts));
    let operands = long.as_chunks().0.iter().zip(short.as_chunks().0);
    for (pair, (&left, &right)) in sum.as_chunks_mut().0.iter_mut().zip(operands) {
        let (partial, first_overflow) = joined(left).overflowing_add(joined(right) ^ flip);
        let (total, second_overflow) = partial.overflowing_add(carry);
        *pair = [total as Word, (total >> Word::BITS) as Word];
        carry = DoubleWord::from(first_overflow | second_overflow);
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
    fn sums_match_the_library() {
        let ones = |bits: usize| (IBig::ONE << bits) - IBig::ONE;
        let lengths = [1500, 1535, 1536, 1537, 1568, 1600, 1601, 4000];
        let magnitudes = lengths.into_iter().flat_map(|bits| [ones(bits), ones(bits) + IBig::ONE, ones(bits) / 7]);
        let numbers: Vec<_> = magnitudes.flat_map(|magnitude| [-&magnitude, magnitude]).collect();
        for left in &numbers {
            for right in &numbers {
                assert_eq!(add(left, right), left + right);
                assert_eq!(subtract(left, right), left - right);
            }
        }
    }
}
