//! `_random`: the Mersenne Twister, seeded as CPython seeds it. No crate lets its state be read and set.

use dashu_int::UBig;

use super::ModuleDef;
use crate::prelude::*;
use crate::types::int;
use crate::world;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_random",
    doc: "The generator under the random module.",
    classes: &[Random::class],
    ..ModuleDef::DEFAULT
};

const WORDS: usize = 624;

#[derive(Trace)]
struct Random {
    words: RefCell<Vec<u32>>,
    position: Cell<usize>,
}

class! {
    Random {
        name: "Random",
        module: "_random",
        doc: "A source of pseudo-random numbers.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[METHODS],
    }
}

fn seeded(key: &[u32]) -> Vec<u32> {
    let spread = |word: u32, factor: u32| (word ^ word >> 30).wrapping_mul(factor);
    let mut words = vec![19_650_218; WORDS];
    for at in 1..WORDS {
        words[at] = spread(words[at - 1], 1_812_433_253).wrapping_add(at as u32);
    }
    let keyed_rounds = WORDS.max(key.len());
    for round in 0..keyed_rounds + WORDS - 1 {
        let (at, part) = (round % (WORDS - 1) + 1, round % key.len());
        words[at] = if round < keyed_rounds {
            (words[at] ^ spread(words[at - 1], 1_664_525)).wrapping_add(key[part]).wrapping_add(part as u32)
        } else {
            (words[at] ^ spread(words[at - 1], 1_566_083_941)).wrapping_sub(at as u32)
        };
        if at == WORDS - 1 {
            words[0] = words[at];
        }
    }
    words[0] = 1 << 31;
    words
}

#[cold]
fn twist(words: &mut [u32]) {
    let wrapped = |at: usize| if at < WORDS { at } else { at - WORDS };
    for at in 0..WORDS {
        let joined = words[at] & 1 << 31 | words[wrapped(at + 1)] & !(1 << 31);
        words[at] = words[wrapped(at + 397)] ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
    }
}

impl Random {
    /// From 1 to 32 bits.
    #[inline]
    fn bits(&self, count: i64) -> u32 {
        let mut words = self.words.borrow_mut();
        if self.position.get() >= WORDS {
            twist(&mut words);
            self.position.set(0);
        }
        let mut word = words[self.position.replace(self.position.get() + 1)];
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c_5680;
        word ^= word << 15 & 0xefc6_0000;
        (word ^ word >> 18) >> (32 - count)
    }
}

#[methods]
impl Obj<Random> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Random>> {
        Random { words: RefCell::new(vec![0; WORDS]), position: Cell::new(0) }.into_instance_of(class)
    }

    fn __init__(&self, seed: Option<&Value>) -> PyResult<()> {
        self.seed(seed.filter(|seed| !seed.is_none()))
    }

    /// Starts again from this seed, or from the run's entropy.
    #[signature("n=None, /")]
    fn seed(&self, seed: Option<&Value>) -> PyResult<()> {
        let mut bytes = vec![0; 32];
        match seed.map(|seed| (seed, int::as_big_int(seed))) {
            None => world::fill_entropy(&mut bytes),
            Some((_, Some(number))) => bytes = int::magnitude(&number).to_le_bytes().into(),
            Some((seed, None)) => bytes = UBig::from(ops::hash(seed)? as u64).to_le_bytes().into(),
        }
        bytes.resize(bytes.len().max(1).next_multiple_of(4), 0);
        self.words
            .replace(seeded(&bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect::<Vec<_>>()));
        self.position.set(WORDS);
        Ok(())
    }

    /// Returns a float from 0 up to, but not including, 1.
    fn random(&self) -> f64 {
        (f64::from(self.bits(27)) * f64::from(1 << 26) + f64::from(self.bits(26))) / (1u64 << 53) as f64
    }

    /// Returns an int of k random bits.
    fn getrandbits(&self, k: i64) -> PyResult {
        match k {
            ..0 => bail!(ValueError, "Cannot convert negative int"),
            0 => return Ok(0.into()),
            1..=32 => return Ok(self.bits(k).into()),
            _ => int::reserve_bits(k as u64)?,
        };
        let bytes: Vec<u8> = (0..k).step_by(32).flat_map(|done| self.bits((k - done).min(32)).to_le_bytes()).collect();
        Ok(IBig::from(UBig::from_le_bytes(&bytes)).into())
    }

    /// Returns a tuple for setstate.
    fn getstate(&self) -> Ref<Tuple> {
        let words = self.words.borrow();
        Tuple::from_fn(WORDS + 1, |at| words.get(at).map_or(self.position.get().into(), |&word| word.into()))
    }

    /// Goes back to what getstate returned.
    fn setstate(&self, state: &Value) -> PyResult<()> {
        let Some(state) = state.downcast::<Tuple>() else { bail!(TypeError, "state vector must be a tuple") };
        let Some((words, [position])) = state.items().split_at_checked(WORDS) else {
            bail!(ValueError, "state vector is the wrong size");
        };
        let word = |word| match u64::try_from(ops::to_big_int(word)?) {
            Ok(word) => Ok(word as u32),
            Err(_) => bail!(OverflowError, "Python int too large to convert to C unsigned long"),
        };
        let (words, position) = (words.iter().map(word).collect::<PyResult<_>>()?, ops::to_i64(position)?);
        if !(0..=WORDS as i64).contains(&position) {
            bail!(ValueError, "invalid state");
        }
        self.words.replace(words);
        self.position.set(position as usize);
        Ok(())
    }
}
