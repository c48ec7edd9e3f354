//! The commonest built-in objects, which have neither fields nor finalisers. Dropping them needs no call
//! through their layout, which in wasm costs more than the drop itself.

use super::{Header, Kind, Payload};
use crate::types::cell::ClosureCell;
use crate::types::dict::Dict;
use crate::types::int::BigInt;
use crate::types::list::{List, ListIterator};
use crate::types::method::BoundMethod;
use crate::types::range::{Range, RangeIterator};
use crate::types::set::Set;
use crate::types::tuple::{Tuple, TupleIterator};

macro_rules! simple_payloads {
    ($($payload:ident)*) => {
        #[inline(always)]
        pub(super) fn is_simple(object: &Header) -> bool {
            const KINDS: u64 = $(1 << $payload::KIND as u8)|*;
            const { assert!(KINDS >> Kind::Other as u8 == 0) };
            KINDS.unbounded_shr(object.tag.get().into()) & 1 == 1
        }

        /// # Safety
        /// The object is simple, and is never used again.
        #[inline(always)]
        pub(super) unsafe fn drop_simple(object: *mut Header) {
            // SAFETY: the kind tells the payload.
            unsafe {
                match (*object).kind() {
                    $($payload::KIND => <$payload as super::Trace>::drop_object(object.cast()),)*
                    _ => {}
                }
            }
        }
    };
}

simple_payloads!(Tuple List Dict Set BigInt Range RangeIterator ListIterator TupleIterator BoundMethod ClosureCell);
