//! `#[derive(Trace)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Result};

pub fn expand(item: TokenStream) -> Result<TokenStream> {
    let input: DeriveInput = syn::parse2(item)?;
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(&input.ident, "implement Trace by hand for an enum"));
    };
    let (members, types): (Vec<_>, Vec<_>) = (data.fields.members().zip(&data.fields))
        .filter(|(_, field)| !field.attrs.iter().any(|attribute| attribute.path().is_ident("untraced")))
        .map(|(member, field)| (member, &field.ty))
        .unzip();
    let name = &input.ident;
    Ok(quote! {
        #[allow(unused_variables)]
        impl crate::heap::Trace for #name {
            const HOLDS_VALUES: bool = false #(|| <#types as crate::heap::Trace>::HOLDS_VALUES)*;
            fn trace(&self, visit: &mut crate::heap::Visitor) { #(crate::heap::Trace::trace(&self.#members, visit);)* }
            fn unlink(&self) { #(crate::heap::Trace::unlink(&self.#members);)* }
            fn unlink_mut(&mut self) { #(crate::heap::Trace::unlink_mut(&mut self.#members);)* }
        }
    })
}
