//! Reads `python.grammar`, a parsing expression grammar whose items are separated by spaces.
//!
//! ```text
//! name: a b | c    a rule: the first choice that matches wins; an indented line goes on with it
//! 'if' NAME        a token by its text, or by its class
//! x? x* x+ ( x )   options, repeats and groups
//! &x !x            x must, or must not, come next
//! &&'x'            if this token is missing, that is the error
//! ~                no later choice is tried
//! a=x b=x          marks for the message
//! {text@place}     ends a choice that describes a mistake; a leading > makes it an IndentationError
//! ```
//!
//! The place is `a`, `a-b`, `a-` up to the tokenizer's position, `>` for the next token, `$` for the last character of `a`, or absent for the
//! furthest token read. `wording.rs` fills in the words that start with `$`.

use std::iter::Peekable;

pub(super) enum Item {
    Text(&'static str),
    Class(&'static str),
    Forced(&'static str),
    Rule(usize),
    Group(Vec<Choice>),
    Repeat { item: Box<Item>, at_least_one: bool, at_most_one: bool },
    Ahead(Box<Item>, bool),
    Mark(Box<Item>, usize),
    Cut,
}

#[derive(Default)]
pub(super) struct Choice {
    pub items: Vec<Item>,
    pub mistake: Option<&'static str>,
}

pub(super) struct Grammar {
    names: Vec<String>,
    pub rules: Vec<Vec<Choice>>,
}

/// Splits at spaces, but keeps each `{...}` whole.
fn words(mut text: &'static str) -> impl Iterator<Item = &'static str> {
    std::iter::from_fn(move || {
        text = text.trim_ascii_start();
        let end = match text.bytes().next()? {
            b'{' => text.find("} |").into_iter().chain(text.find("}\n")).min().map(|end| end + 1),
            _ => text.find([' ', '\n']),
        };
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        text = rest;
        Some(word)
    })
}

impl Grammar {
    pub fn read() -> Grammar {
        let mut rest = include_str!("python.grammar");
        let mut bodies = Vec::new();
        let mut grammar = Grammar { names: Vec::new(), rules: Vec::new() };
        while let Some((end, _)) = rest.match_indices('\n').find(|(index, _)| !rest[index + 1..].starts_with(' ')) {
            if let Some((name, body)) = rest[..=end].split_once(':').filter(|_| !rest.starts_with('#')) {
                for variant in if name.starts_with('%') { &["def", "lambda"][..] } else { &[""] } {
                    grammar.names.push(name.replace('%', variant));
                    bodies.push((body, *variant));
                }
            }
            rest = &rest[end + 1..];
        }
        grammar.rules =
            bodies.iter().map(|(body, variant)| grammar.choices(&mut words(body).peekable(), variant)).collect();
        grammar
    }

    pub fn rule(&self, name: &str) -> usize {
        self.names.iter().position(|other| other == name).expect("the grammar defines each rule that it uses")
    }

    fn choices(&self, words: &mut Peekable<impl Iterator<Item = &'static str>>, variant: &str) -> Vec<Choice> {
        let (mut choices, mut choice) = (Vec::new(), Choice::default());
        while let Some(word) = words.next_if(|word| !word.starts_with(')')) {
            match word.strip_prefix('{') {
                Some(mistake) => choice.mistake = mistake.strip_suffix('}'),
                None if word == "|" => choices.push(std::mem::take(&mut choice)),
                None => choice.items.push(self.item(word, words, variant)),
            }
        }
        choices.push(choice);
        choices
    }

    fn item(
        &self,
        word: &'static str,
        words: &mut Peekable<impl Iterator<Item = &'static str>>,
        variant: &str,
    ) -> Item {
        let (item, last) = match word.as_bytes() {
            b"~" => return Item::Cut,
            [b'&', b'&', ..] => return Item::Forced(&word[3..word.len() - 1]),
            [sign @ (b'&' | b'!'), ..] => {
                return Item::Ahead(self.item(&word[1..], words, variant).into(), *sign == b'&');
            }
            [mark @ (b'a' | b'b'), b'=', ..] => {
                return Item::Mark(self.item(&word[2..], words, variant).into(), usize::from(mark - b'a'));
            }
            b"(" => (Item::Group(self.choices(words, variant)), words.next().unwrap_or(")")),
            _ => match word.trim_end_matches(['?', '*', '+']) {
                text if text.starts_with('\'') => (Item::Text(&text[1..text.len() - 1]), word),
                class if class.as_bytes()[0].is_ascii_uppercase() => (Item::Class(class), word),
                name => (Item::Rule(self.rule(&name.replace('%', variant))), word),
            },
        };
        match last.as_bytes()[last.len() - 1] {
            sign @ (b'?' | b'*' | b'+') => {
                Item::Repeat { item: item.into(), at_least_one: sign == b'+', at_most_one: sign == b'?' }
            }
            _ => item,
        }
    }
}
