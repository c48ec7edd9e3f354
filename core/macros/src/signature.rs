//! Reads the text of `#[signature("...")]`.

pub struct Parameter {
    pub name: String,
    pub default: Option<String>,
    pub keyword_only: bool,
}

#[derive(Default)]
pub struct Signature {
    /// The named parameters: `*args` is not among them.
    pub parameters: Vec<Parameter>,
    pub positional_only: usize,
}

pub fn parse(text: &str) -> Signature {
    let mut signature = Signature::default();
    let mut keyword_only = false;
    for part in text.split(", ").filter(|part| !part.is_empty()) {
        if part == "/" {
            signature.positional_only = signature.parameters.len();
        } else if part.starts_with('*') {
            keyword_only = true;
        } else {
            let (name, default) = part.split_once('=').map_or((part, None), |(name, value)| (name, Some(value.into())));
            signature.parameters.push(Parameter { name: name.into(), default, keyword_only });
        }
    }
    signature
}
