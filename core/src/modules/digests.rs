//! `_digests`: the hash functions beneath `core/python/_hashlib.py` and `_blake2.py`.

use digest::{DynDigest, ExtendableOutput, Update};

use super::ModuleDef;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;

pub static MODULE: ModuleDef =
    ModuleDef { name: "_digests", doc: "Hash functions.", classes: &[Hasher::class], ..ModuleDef::DEFAULT };

const BYTES_BETWEEN_POLLS: usize = 256;

#[derive(Clone)]
enum State {
    Fixed(Box<dyn DynDigest>),
    Shake128(Box<shake::Shake128>),
    Shake256(Box<shake::Shake256>),
    Blake2b(Box<blake2b_simd::State>),
    Blake2s(Box<blake2s_simd::State>),
}

#[derive(Trace)]
struct Hasher {
    #[untraced]
    state: RefCell<State>,
}

class! { Hasher { name: "Hasher", module: "_digests", methods: &[METHODS] } }

/// The two crates have one interface, and panic on a parameter that is out of range.
macro_rules! blake2 {
    ($crate_name:ident, $texts:expr, $numbers:expr) => {{
        use $crate_name::{OUTBYTES, Params, SALTBYTES};
        let ([key, salt, person], [size, fanout, depth, leaf, offset, level, inner, last]) = ($texts, $numbers);
        let fits = (1..=OUTBYTES as u64).contains(&size)
            && inner.max(key.len() as u64) <= OUTBYTES as u64
            && salt.len().max(person.len()) <= SALTBYTES
            && (OUTBYTES == 64 || offset < 1 << 48);
        fits.then(|| {
            let mut params = Params::new();
            params.hash_length(size as usize).key(key).salt(salt).personal(person).fanout(fanout as u8);
            params.max_depth(depth as u8).max_leaf_length(leaf as u32).node_offset(offset).node_depth(level as u8);
            Box::new(params.inner_hash_length(inner as usize).last_node(last != 0).to_state())
        })
    }};
}

fn blake2(name: &str, parameters: &[Value]) -> Option<State> {
    let (texts, numbers) = parameters.split_first_chunk::<3>()?;
    let texts = texts.each_ref().map(|text| text.downcast::<Bytes>().map_or(&[][..], |text| &text.data));
    let numbers = <&[Value; 8]>::try_from(numbers).ok()?.each_ref();
    let numbers = numbers.map(|number| ops::to_i64(number).map_err(Raised::discard).unwrap_or(0) as u64);
    match name {
        "blake2b" => blake2!(blake2b_simd, texts, numbers).map(State::Blake2b),
        "blake2s" => blake2!(blake2s_simd, texts, numbers).map(State::Blake2s),
        _ => None,
    }
}

#[methods]
impl Obj<Hasher> {
    fn __new__(_class: &Class, name: &Obj<Str>, parameters: &[Value]) -> PyResult {
        let state = match &*name.to_str() {
            "md5" => State::Fixed(Box::<md5::Md5>::default()),
            "sha1" => State::Fixed(Box::<sha1::Sha1>::default()),
            "sha224" => State::Fixed(Box::<sha2::Sha224>::default()),
            "sha256" => State::Fixed(Box::<sha2::Sha256>::default()),
            "sha384" => State::Fixed(Box::<sha2::Sha384>::default()),
            "sha512" => State::Fixed(Box::<sha2::Sha512>::default()),
            "sha3_224" => State::Fixed(Box::<sha3::Sha3_224>::default()),
            "sha3_256" => State::Fixed(Box::<sha3::Sha3_256>::default()),
            "sha3_384" => State::Fixed(Box::<sha3::Sha3_384>::default()),
            "sha3_512" => State::Fixed(Box::<sha3::Sha3_512>::default()),
            "shake_128" => State::Shake128(Box::default()),
            "shake_256" => State::Shake256(Box::default()),
            other => blake2(other, parameters).ok_or_else(|| error!(ValueError, "unsupported hash type {other}"))?,
        };
        Ok(Hasher { state: RefCell::new(state) }.into_value())
    }

    fn update(&self, data: &Value) -> PyResult<()> {
        if data.is_a::<Str>() {
            bail!(TypeError, "Strings must be encoded before hashing");
        }
        let Some(data) = Buffer::try_of(data)? else { bail!(TypeError, "object supporting the buffer API required") };
        for part in data.bytes().chunks(BYTES_BETWEEN_POLLS) {
            runtime::poll()?;
            match &mut *self.state.borrow_mut() {
                State::Fixed(state) => state.update(part),
                State::Shake128(state) => state.update(part),
                State::Shake256(state) => state.update(part),
                State::Blake2b(state) => _ = state.update(part),
                State::Blake2s(state) => _ = state.update(part),
            }
        }
        Ok(())
    }

    fn copy(&self) -> Value {
        Hasher { state: self.state.clone() }.into_value()
    }

    /// Only SHAKE takes a length.
    fn digest(&self, length: Option<i64>) -> PyResult<Ref<Bytes>> {
        let Ok(length) = length.unwrap_or(0).try_into() else { bail!(ValueError, "negative digest length") };
        let length = heap::reserve(length)?;
        Ok(match self.state.borrow().clone() {
            State::Fixed(state) => Bytes::from_slice(&state.finalize()),
            State::Shake128(state) => Bytes::from_slice(&state.finalize_boxed(length)),
            State::Shake256(state) => Bytes::from_slice(&state.finalize_boxed(length)),
            State::Blake2b(state) => Bytes::from_slice(state.finalize().as_bytes()),
            State::Blake2s(state) => Bytes::from_slice(state.finalize().as_bytes()),
        })
    }
}
