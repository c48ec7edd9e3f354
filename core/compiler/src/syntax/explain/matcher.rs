//! Runs the grammar over the tokens. It builds nothing: it finds how far they match, or which mistake they show.

use rustc_hash::FxHashMap;

use super::grammar::{Choice, Grammar, Item};
use crate::syntax::Source;
use crate::syntax::tokens::{Token, TokenKind};
use crate::with_stack;

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
                        finally for from global if import in is lambda nonlocal not or pass raise return try while \
                        with yield";
const DEEPEST: usize = 700;
const STEPS_PER_TOKEN: usize = 2000;
/// About half a second, which is enough for ten thousand lines.
const MOST_STEPS: usize = 30_000_000;

/// The tokens that `a=` and `b=` matched, each as a first index and an end.
pub(super) type Marks = [(usize, usize); 2];

pub(super) enum Stop {
    Mistake {
        template: &'static str,
        marks: Marks,
        next: usize,
    },
    Missing(&'static str, usize),
    /// It needed the token that the tokenizer could not make.
    Fault,
    GaveUp,
}

/// Where the match ends, if there is one.
type Match = Result<Option<usize>, Box<Stop>>;

pub(super) struct Matcher<'a> {
    pub source: &'a Source<'a>,
    pub tokens: &'a [Token],
    /// The index of the furthest token looked at.
    pub furthest: usize,
    grammar: &'a Grammar,
    is_keyword: Vec<bool>,
    seeks_mistakes: bool,
    /// The rule inside which no mistakes are sought.
    unexplained: usize,
    memory: FxHashMap<(u32, u32), Option<u32>>,
    depth: usize,
    steps_left: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(grammar: &'a Grammar, source: &'a Source, tokens: &'a [Token]) -> Self {
        let keywords: Vec<_> = KEYWORDS.split(' ').collect();
        Matcher {
            source,
            tokens,
            furthest: 0,
            grammar,
            is_keyword: tokens.iter().map(|token| keywords.contains(&token.text(source))).collect(),
            seeks_mistakes: false,
            unexplained: grammar.rule("unexplained"),
            memory: FxHashMap::default(),
            depth: 0,
            steps_left: STEPS_PER_TOKEN.saturating_mul(tokens.len() + 10).min(MOST_STEPS),
        }
    }

    pub fn run(&mut self, start: &str, seeks_mistakes: bool) -> Match {
        self.memory.clear();
        self.seeks_mistakes = seeks_mistakes;
        self.rule(self.grammar.rule(start), 0)
    }

    fn rule(&mut self, rule: usize, at: usize) -> Match {
        if let Some(known) = self.memory.get(&(rule as u32, at as u32)) {
            return Ok(known.map(|end| end as usize));
        }
        if self.depth == DEEPEST {
            return Err(Stop::GaveUp.into());
        }
        let before = self.seeks_mistakes;
        self.seeks_mistakes &= rule != self.unexplained;
        self.depth += 1;
        let end = with_stack(|| self.choices(&self.grammar.rules[rule], at))?;
        self.depth -= 1;
        self.seeks_mistakes = before;
        self.memory.insert((rule as u32, at as u32), end.map(|end| end as u32));
        Ok(end)
    }

    fn choices(&mut self, choices: &'a [Choice], start: usize) -> Match {
        'choices: for choice in choices {
            if choice.mistake.is_some() && !self.seeks_mistakes {
                continue;
            }
            let (mut at, mut marks, mut is_cut) = (start, Marks::default(), false);
            for item in &choice.items {
                is_cut |= matches!(item, Item::Cut);
                match self.item(item, at)? {
                    Some(end) => {
                        if let Item::Mark(_, mark) = item {
                            marks[*mark] = (at, end);
                        }
                        at = end;
                    }
                    None if is_cut => return Ok(None),
                    None => continue 'choices,
                }
            }
            match choice.mistake {
                None => return Ok(Some(at)),
                Some(template) if self.applies(template, marks) => {
                    return Err(Stop::Mistake { template, marks, next: at }.into());
                }
                Some(_) => {}
            }
        }
        Ok(None)
    }

    fn item(&mut self, item: &'a Item, mut at: usize) -> Match {
        self.steps_left = self.steps_left.checked_sub(1).ok_or_else(|| Box::new(Stop::GaveUp))?;
        let is_next = match item {
            Item::Cut => return Ok(Some(at)),
            Item::Rule(rule) => return self.rule(*rule, at),
            Item::Group(choices) => return self.choices(choices, at),
            Item::Mark(item, _) => return self.item(item, at),
            Item::Ahead(item, wanted) => return Ok((self.item(item, at)?.is_some() == *wanted).then_some(at)),
            Item::Repeat { item, at_least_one, at_most_one } => {
                let start = at;
                while !(*at_most_one && at > start)
                    && let Some(end) = self.item(item, at)?.filter(|&end| end > at)
                {
                    at = end;
                }
                return Ok((at > start || !at_least_one).then_some(at));
            }
            Item::Class("IN_BRACKETS") => return Ok((self.tokens[at - 1].depth > 0).then_some(at)),
            Item::Class(class) => self.is_of_class(class, at)?,
            Item::Text(text) | Item::Forced(text) => {
                let token = self.token(at)?;
                token.kind != TokenKind::StringMiddle && token.text(self.source) == *text
            }
        };
        match item {
            Item::Forced(text) if !is_next => Err(Stop::Missing(text, at).into()),
            _ => Ok(is_next.then_some(at + 1)),
        }
    }

    fn token(&mut self, at: usize) -> Result<Token, Box<Stop>> {
        let token = *self.tokens.get(at).ok_or_else(|| Box::new(Stop::Fault))?;
        self.furthest = self.furthest.max(at);
        Ok(token)
    }

    fn is_of_class(&mut self, class: &str, at: usize) -> Result<bool, Box<Stop>> {
        let token = self.token(at)?;
        let text = token.text(self.source);
        Ok(match (token.kind, class) {
            (TokenKind::Name, "NAME") => !self.is_keyword[at],
            (TokenKind::Name, "CONVERSION") => {
                matches!(text, "s" | "r" | "a") && self.tokens[at - 1].end == token.start
            }
            (TokenKind::Number, "IMAGINARY") => text.ends_with(['j', 'J']),
            (TokenKind::Number, "NUMBER")
            | (TokenKind::String, "STRING" | "TEXT")
            | (TokenKind::Bytes, "STRING" | "BYTES")
            | (TokenKind::FormatStart, "F_START")
            | (TokenKind::TemplateStart, "T_START")
            | (TokenKind::StringMiddle, "MIDDLE")
            | (TokenKind::StringEnd, "STRING_END")
            | (TokenKind::Newline, "NEWLINE")
            | (TokenKind::Indent, "INDENT")
            | (TokenKind::Dedent, "DEDENT")
            | (TokenKind::End, "END") => true,
            _ => false,
        })
    }
}
