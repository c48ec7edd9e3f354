//! `#[methods]` and `#[functions]`: a table of `NativeDef`s, each with a wrapper that converts the arguments.
//!
//! The wrapper gets the named parameters first, in order, and then any further positional arguments.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Error, Expr, FnArg, Ident, ImplItem, ImplItemFn, ItemImpl, Lit, LitStr, Meta, Pat, Result, Type};

use crate::signature::{self, Parameter, Signature};

#[derive(Default)]
struct Marks {
    role: Option<&'static str>,
    name: Option<String>,
    signature: Option<String>,
    doc: Vec<String>,
}

#[derive(PartialEq)]
enum Takes {
    Required,
    Optional,
    OtherPositionals,
    Everything,
}

pub fn expand(table: TokenStream, block: TokenStream, in_class: bool) -> Result<TokenStream> {
    let mut block: ItemImpl = syn::parse2(block)?;
    let default_table = format_ident!("{}", if in_class { "METHODS" } else { "FUNCTIONS" });
    let table: Ident = if table.is_empty() { default_table } else { syn::parse2(table)? };
    let owner = block.self_ty.clone();
    let mut definitions = Vec::new();
    for item in &mut block.items {
        if let ImplItem::Fn(function) = item {
            let marks = take_marks(function)?;
            if marks.role != Some("Helper") {
                let position = definitions.len();
                definitions.push(define(function, marks, &owner, in_class, quote!(&#table[#position]))?);
            }
        }
    }
    Ok(quote! {
        #[allow(non_snake_case, clippy::wrong_self_convention, clippy::too_many_arguments)]
        #block
        pub(crate) static #table: &[crate::object::NativeDef] = &[#(#definitions),*];
    })
}

fn take_marks(function: &mut ImplItemFn) -> Result<Marks> {
    let mut marks = Marks::default();
    for attribute in std::mem::take(&mut function.attrs) {
        match attribute.path().to_token_stream().to_string().as_str() {
            "getter" => marks.role = Some("Getter"),
            "setter" => marks.role = Some("Setter"),
            "classmethod" => marks.role = Some("ClassMethod"),
            "staticmethod" => marks.role = Some("Function"),
            "helper" => marks.role = Some("Helper"),
            "name" => marks.name = Some(attribute.parse_args::<LitStr>()?.value()),
            "signature" => marks.signature = Some(attribute.parse_args::<LitStr>()?.value()),
            _ => {
                if let Meta::NameValue(pair) = &attribute.meta
                    && let Expr::Lit(literal) = &pair.value
                    && let Lit::Str(line) = &literal.lit
                    && pair.path.is_ident("doc")
                {
                    marks.doc.push(line.value().trim().to_owned());
                }
                function.attrs.push(attribute);
            }
        }
    }
    Ok(marks)
}

fn classify(input: &FnArg) -> (String, Takes) {
    let FnArg::Typed(typed) = input else { return ("self".into(), Takes::Required) };
    let name = if let Pat::Ident(pattern) = &*typed.pat { pattern.ident.unraw().to_string() } else { "value".into() };
    let takes = match &*typed.ty {
        Type::Reference(reference) if matches!(*reference.elem, Type::Slice(_)) => Takes::OtherPositionals,
        Type::Path(path) if path.path.segments[0].ident == "Args" => Takes::Everything,
        Type::Path(path) if path.path.segments[0].ident == "Option" => Takes::Optional,
        _ => Takes::Required,
    };
    (name.trim_start_matches('_').to_owned(), takes)
}

/// Without `#[signature]`, every parameter is positional-only.
fn implied_signature(inputs: &[(String, Takes)]) -> String {
    let mut parts = Vec::new();
    for (name, takes) in inputs {
        match takes {
            Takes::Required => parts.push(name.clone()),
            Takes::Optional => parts.push(format!("{name}=...")),
            Takes::OtherPositionals | Takes::Everything => {}
        }
    }
    if !parts.is_empty() {
        parts.push("/".into());
    }
    match inputs.last() {
        Some((name, Takes::OtherPositionals)) => parts.push(format!("*{name}")),
        Some((_, Takes::Everything)) => parts.push("*args, **kwargs".into()),
        _ => {}
    }
    parts.join(", ")
}

fn define(function: &ImplItemFn, marks: Marks, owner: &Type, in_class: bool, this: TokenStream) -> Result<TokenStream> {
    let ident = &function.sig.ident;
    let mut name = marks.name.unwrap_or_else(|| ident.unraw().to_string());
    let role = match (marks.role, name.as_str()) {
        (Some(role), _) => role,
        (None, _) if !in_class => "Function",
        (None, "__new__") => "New",
        (None, "__next__") => "Next",
        (None, _) => "Method",
    };
    if role == "Setter" {
        name = name.strip_prefix("set_").unwrap_or(&name).to_owned();
    }
    let receivers = usize::from(role != "Function");
    let inputs: Vec<_> = function.sig.inputs.iter().map(classify).collect();
    if inputs.len() < receivers {
        return Err(Error::new_spanned(ident, "a method needs a receiver"));
    }
    let text = marks.signature.unwrap_or_else(|| implied_signature(&inputs[receivers..]));
    let Signature { parameters, positional_only } = signature::parse(&text);
    let named = inputs.iter().filter(|(_, takes)| matches!(takes, Takes::Required | Takes::Optional)).count();
    let raw = inputs.iter().any(|(_, takes)| *takes == Takes::Everything);
    let variadic = inputs.iter().any(|(_, takes)| *takes == Takes::OtherPositionals);
    if !raw && named != receivers + parameters.len() {
        return Err(Error::new_spanned(ident, "the signature does not match the parameters"));
    }

    let mut conversions = Vec::new();
    let mut index = 0usize;
    for (_, takes) in &inputs {
        let parameter: Option<&Parameter> = index.checked_sub(receivers).and_then(|at| parameters.get(at));
        let none_is_absent = parameter.is_some_and(|parameter| parameter.default.as_deref() == Some("None"));
        conversions.push(match takes {
            Takes::Required => quote!(args.required(#index, #this)?),
            Takes::Optional => quote!(args.optional(#index, #none_is_absent, #this)?),
            Takes::OtherPositionals => quote!(args.skip(#named).values),
            Takes::Everything => quote!(args.skip(#named)),
        });
        index += usize::from(matches!(takes, Takes::Required | Takes::Optional));
    }
    let finish = if role == "Next" {
        quote!(crate::object::IntoNext::into_next)
    } else {
        quote!(crate::object::IntoOutcome::into_outcome)
    };
    let call = quote!(<#owner>::#ident(#(#conversions),*));
    let body = if function.sig.asyncness.is_some() {
        quote! {
            let owned = args.to_owned();
            crate::vm::spawn(async move {
                let args = owned.as_args();
                #finish(#call.await)
            })
        }
    } else {
        quote!(#finish(#call))
    };

    let parameters = if raw { &parameters[..named - receivers] } else { &parameters[..] };
    let positional = parameters.iter().filter(|parameter| !parameter.keyword_only).count();
    let required = (parameters.iter().enumerate())
        .filter(|(_, parameter)| parameter.default.is_none())
        .fold(0u32, |bits, (at, _)| bits | 1 << at);
    let keywords = parameters.iter().skip(positional_only).map(|parameter| &parameter.name);
    let rest = format_ident!(
        "{}",
        if raw {
            "Everything"
        } else if variadic {
            "Positionals"
        } else {
            "Nothing"
        }
    );
    let role = format_ident!("{role}");
    let doc = marks.doc.join("\n");
    Ok(quote! {
        crate::object::NativeDef::new(
            #name,
            concat!(#text, "\n", #doc),
            crate::object::Role::#role,
            crate::object::Parameters {
                positional_only: #positional_only as u8,
                positional: #positional as u8,
                required: #required,
                keywords: &[#(#keywords),*],
                rest: crate::object::Rest::#rest,
            },
            { #[allow(unused_variables)] |args| { #body } },
        )
    })
}
