//! Finds the misspelt keyword behind a syntax error, by trying keywords until the source parses.

use std::ops::Range;

use ruff_text_size::Ranged;

use super::{anchors, hints, lines_of};

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
const LONGEST_SOURCE: usize = 4096;
const MOST_NAMES: usize = 10;
const MOST_GUESSES: usize = 3;

/// How many bytes `difflib` would pair up: the longest common run, then the same on each side of it.
fn matching_length(first: &[u8], second: &[u8]) -> usize {
    let (mut length, mut in_first, mut in_second) = (0, 0, 0);
    for one in 0..first.len() {
        for other in 0..second.len() {
            let run = first[one..].iter().zip(&second[other..]).take_while(|(left, right)| left == right).count();
            if run > length {
                (length, in_first, in_second) = (run, one, other);
            }
        }
    }
    if length == 0 {
        return 0;
    }
    length
        + matching_length(&first[..in_first], &second[..in_second])
        + matching_length(&first[in_first + length..], &second[in_second + length..])
}

fn guesses(word: &str) -> Vec<&'static str> {
    let mut keywords: Vec<_> = KEYWORDS.split(' ').collect();
    let mut guesses = Vec::from_iter(hints::closest(word, &keywords));
    let per_mille =
        |keyword: &str| 2000 * matching_length(keyword.as_bytes(), word.as_bytes()) / (keyword.len() + word.len());
    keywords.retain(|keyword| per_mille(keyword) >= 500);
    while guesses.len() < MOST_GUESSES
        && let Some(best) = keywords.iter().copied().max_by_key(|keyword| per_mille(keyword))
    {
        keywords.retain(|&keyword| keyword != best);
        guesses.push(best);
    }
    guesses
}

fn could_be_valid(source: &str) -> bool {
    match vivarium_compiler::compile(source, "", Default::default()) {
        Ok(_) => true,
        // Only the grammar counts here, so a `return` outside a function will do.
        Err(error) => error.incomplete || anchors::parse(source).is_some_and(|parsed| parsed.has_valid_syntax()),
    }
}

/// The keyword that was probably meant on a line, and the bytes of the line that it should replace.
pub fn find_typo(source: &str, line: usize) -> Option<(&'static str, Range<usize>)> {
    let lines: Vec<_> = lines_of(source).take(line).collect();
    let mut text = lines.join("\n");
    if text.len() > LONGEST_SOURCE {
        let continues = |line: &str| ["el", "except", "finally"].iter().any(|word| line.starts_with(word));
        let starts_statement = |line: &&str| line.starts_with(char::is_alphabetic) && !continues(line);
        let first = lines[..lines.len() - 1].iter().rposition(starts_statement)?;
        text = Some(lines[first..].join("\n")).filter(|text| text.len() <= LONGEST_SOURCE)?;
    }
    let line_start = text.len() - lines.last()?.len();
    let parsed = anchors::parse(&text)?;
    let names = parsed.tokens().iter().filter(|token| token.kind() == ruff_python_ast::token::TokenKind::Identifier);
    let ranges = names.map(|token| token.start().to_usize()..token.end().to_usize());
    ranges.filter(|range| range.start >= line_start).take(MOST_NAMES).find_map(|range| {
        let (before, word, after) = (text.get(..range.start)?, text.get(range.clone())?, text.get(range.end..)?);
        let keyword = guesses(word).into_iter().find(|keyword| could_be_valid(&[before, keyword, after].concat()))?;
        Some((keyword, range.start - line_start..range.end - line_start))
    })
}
