//! Declares built-in functions once: the Rust function gives the name, signature, doc and body.
//!
//! ```text
//! #[methods]                      // or #[methods(TABLE_NAME)]; defines `static METHODS`
//! impl Obj<List> {
//!     /// The docstring.
//!     fn pop(&self, index: Option<i64>) -> PyResult<Value>       // positional-only; Option is optional
//!
//!     #[signature("*, key=None, reverse=False")]                 // Python syntax, without self
//!     async fn sort(&self, key: Option<&Value>, reverse: Option<bool>) -> PyResult<()>
//!
//!     #[getter] fn size(&self) -> usize
//!     #[setter] fn set_size(&self, size: i64)                    // an Option is None for `del`
//!     #[classmethod] fn of(class: &Class, rest: &[Value])        // &[Value] takes the other positionals
//!     fn __new__(class: &Class, args: Args)                      // Args takes all the rest, unchecked
//!     #[name("__len__")] fn length(&self) -> usize
//! }
//! ```
//!
//! A parameter with a default is an `Option`; if the default is `None`, passing `None` also gives `None`.
//! A method without `&self` takes its receiver as the first parameter. `#[functions]` declares a module's
//! functions on a unit struct, and defines `static FUNCTIONS`. `#[helper]` leaves a function undeclared.

mod natives;
mod signature;
mod trace;

use proc_macro::TokenStream;

#[proc_macro_attribute]
pub fn methods(table: TokenStream, block: TokenStream) -> TokenStream {
    natives::expand(table.into(), block.into(), true).unwrap_or_else(syn::Error::into_compile_error).into()
}

#[proc_macro_attribute]
pub fn functions(table: TokenStream, block: TokenStream) -> TokenStream {
    natives::expand(table.into(), block.into(), false).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Shows the collector every field that is not marked `#[untraced]`.
#[proc_macro_derive(Trace, attributes(untraced))]
pub fn derive_trace(item: TokenStream) -> TokenStream {
    trace::expand(item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}
