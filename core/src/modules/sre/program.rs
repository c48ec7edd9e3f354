//! The code that `re._compiler` makes, and its tests of single characters.

use std::cell::OnceCell;

use crate::types::str::unicode;

/// The numbers are those of `re._constants`.
pub mod op {
    pub const SUCCESS: u32 = 1;
    pub const ANY: u32 = 2;
    pub const ANY_ALL: u32 = 3;
    pub const ASSERT: u32 = 4;
    pub const ASSERT_NOT: u32 = 5;
    pub const AT: u32 = 6;
    pub const BRANCH: u32 = 7;
    pub const CATEGORY: u32 = 8;
    pub const CHARSET: u32 = 9;
    pub const BIGCHARSET: u32 = 10;
    pub const GROUPREF: u32 = 11;
    pub const GROUPREF_EXISTS: u32 = 12;
    pub const IN: u32 = 13;
    pub const INFO: u32 = 14;
    pub const JUMP: u32 = 15;
    pub const LITERAL: u32 = 16;
    pub const MARK: u32 = 17;
    pub const MAX_UNTIL: u32 = 18;
    pub const MIN_UNTIL: u32 = 19;
    pub const NOT_LITERAL: u32 = 20;
    pub const NEGATE: u32 = 21;
    pub const RANGE: u32 = 22;
    pub const REPEAT: u32 = 23;
    pub const REPEAT_ONE: u32 = 24;
    pub const MIN_REPEAT_ONE: u32 = 26;
    pub const ATOMIC_GROUP: u32 = 27;
    pub const POSSESSIVE_REPEAT: u32 = 28;
    pub const POSSESSIVE_REPEAT_ONE: u32 = 29;
    /// Three rows of four begin here: `GROUPREF`, `IN`, `LITERAL` and `NOT_LITERAL`, ignoring case by the
    /// rules of ASCII, of the locale (which is always "C") and of Unicode.
    pub const GROUPREF_IGNORE: u32 = 30;
    pub const GROUPREF_UNI_IGNORE: u32 = 38;
    pub const RANGE_UNI_IGNORE: u32 = 42;
}

pub const AT_END_STRING: u32 = 7;

pub fn ascii_lower(character: u32) -> u32 {
    u8::try_from(character).map_or(character, |byte| byte.to_ascii_lowercase().into())
}

pub fn unicode_lower(character: u32) -> u32 {
    char::from_u32(character).and_then(|it| it.to_lowercase().next()).map_or(character, u32::from)
}

pub fn unicode_upper(character: u32) -> u32 {
    char::from_u32(character).and_then(|it| it.to_uppercase().next()).map_or(character, u32::from)
}

/// The operation without its way of ignoring case.
#[inline]
pub fn plain(operation: u32) -> u32 {
    match operation {
        op::GROUPREF_IGNORE..op::RANGE_UNI_IGNORE => {
            [op::GROUPREF, op::IN, op::LITERAL, op::NOT_LITERAL][(operation - op::GROUPREF_IGNORE) as usize % 4]
        }
        _ => operation,
    }
}

/// The character as the operation compares it.
pub fn folded(operation: u32, character: u32) -> u32 {
    match operation {
        ..op::GROUPREF_IGNORE => character,
        op::GROUPREF_IGNORE..op::GROUPREF_UNI_IGNORE => ascii_lower(character),
        _ => unicode_lower(character),
    }
}

pub fn is_word(character: u32, by_unicode: bool) -> bool {
    match u8::try_from(character) {
        Ok(byte @ ..0x80) => byte == b'_' || byte.is_ascii_alphanumeric(),
        _ => by_unicode && unicode::is_alphanumeric(character),
    }
}

/// Each odd category is the opposite of the one before it.
fn in_category(category: u32, character: u32) -> bool {
    (category % 2 == 1)
        != match category / 2 {
            0 => matches!(character, 0x30..=0x39),
            1 => matches!(character, 9..=13 | 0x20),
            2 | 4 => is_word(character, false),
            5 => unicode::is_decimal(character),
            6 => unicode::is_space(character),
            7 => is_word(character, true),
            _ => character == 10,
        }
}

/// An answer for each Latin-1 character.
pub type Table = [bool; 256];

pub struct Program {
    pub code: Vec<u32>,
    /// For each place in the code that tests a character. Filled on first use.
    tables: Vec<OnceCell<Box<Table>>>,
    /// Likewise, for each place that a match goes on from.
    openers: Vec<OnceCell<Box<Table>>>,
}

impl Program {
    pub fn new(code: Vec<u32>) -> Program {
        let unknown = vec![OnceCell::new(); code.len()];
        Program { tables: unknown.clone(), openers: unknown, code }
    }

    /// Past the end there is only failure, so that no code can make the matcher panic.
    #[inline(always)]
    pub fn word(&self, at: usize) -> u32 {
        self.code.get(at).copied().unwrap_or(0)
    }

    /// Where the offset that is stored at `at` leads.
    #[inline(always)]
    pub fn skip(&self, at: usize) -> usize {
        at.saturating_add(self.word(at) as usize).min(self.code.len())
    }

    fn in_set(&self, mut at: usize, character: u32) -> bool {
        let has_bit = |start: usize| self.word(start + (character as usize & 255) / 32) >> (character % 32) & 1 == 1;
        let mut found_means = true;
        loop {
            let (operation, first) = (self.word(at), self.word(at + 1));
            let in_range = |character| (first..=self.word(at + 2)).contains(&character);
            let (found, length) = match operation {
                op::LITERAL => (character == first, 2),
                op::CATEGORY => (in_category(first, character), 2),
                op::RANGE => (in_range(character), 3),
                op::RANGE_UNI_IGNORE => (in_range(character) || in_range(unicode_upper(character)), 3),
                op::CHARSET => (character < 256 && has_bit(at + 1), 9),
                op::BIGCHARSET => {
                    let page = character as usize >> 8;
                    let block = usize::from(self.word(at + 2 + page / 4).to_le_bytes()[page % 4]);
                    (page < 256 && has_bit(at + 66 + block * 8), 66 + first.min(256) as usize * 8)
                }
                op::NEGATE => {
                    found_means = !found_means;
                    (false, 1)
                }
                _ => return !found_means,
            };
            if found {
                return found_means;
            }
            at += length;
        }
    }

    fn evaluate(&self, at: usize, character: u32) -> bool {
        let (operation, operand) = (self.word(at), self.word(at + 1));
        let lower = folded(operation, character);
        // The compiler cannot know the locale, so it has not lowered these operands.
        let by_locale = (op::GROUPREF_IGNORE + 4..op::GROUPREF_UNI_IGNORE).contains(&operation);
        let upper = if by_locale && lower < 0x80 { unicode_upper(lower) } else { lower };
        match plain(operation) {
            op::ANY => character != 10,
            op::ANY_ALL => true,
            op::CATEGORY => in_category(operand, character),
            op::LITERAL => operand == lower || operand == upper,
            op::NOT_LITERAL => operand != lower && operand != upper,
            op::IN => self.in_set(at + 2, lower) || upper != lower && self.in_set(at + 2, upper),
            _ => false,
        }
    }

    #[inline]
    pub fn table(&self, at: usize) -> &Table {
        let fill = || Box::new(std::array::from_fn(|character| self.evaluate(at, character as u32)));
        self.tables.get(at).map_or(&[false; 256], |table| table.get_or_init(fill))
    }

    /// Whether the test at `at` accepts the character.
    #[inline]
    pub fn accepts(&self, at: usize, character: u32) -> bool {
        if character < 256 { self.table(at)[character as usize] } else { self.evaluate(at, character) }
    }

    /// The Latin-1 characters that may come next if the code from `at` is to match.
    #[inline(always)]
    pub fn openers(&self, at: usize) -> &Table {
        self.openers.get(at).and_then(OnceCell::get).map_or_else(|| self.find_openers(at, 12), |table| table)
    }

    #[inline(never)]
    fn find_openers(&self, at: usize, depth: u32) -> &Table {
        let Some(cell) = self.openers.get(at).filter(|_| depth > 0) else { return &[true; 256] };
        if let Some(table) = cell.get() {
            return table;
        }
        let (mut table, from) = (Box::new([false; 256]), |at| self.find_openers(at, depth - 1));
        let mut add = |more: &Table| table.iter_mut().zip(more).for_each(|(known, more)| *known |= more);
        match plain(self.word(at)) {
            op::ANY | op::IN | op::LITERAL | op::NOT_LITERAL => add(self.table(at)),
            op::AT if self.word(at + 1) == AT_END_STRING => {}
            op::MARK | op::AT => add(from(at + 2)),
            op::ASSERT if self.word(at + 2) == 0 => add(from(at + 3)),
            op::INFO | op::JUMP | op::ASSERT | op::ASSERT_NOT => add(from(self.skip(at + 1))),
            op::REPEAT | op::REPEAT_ONE | op::MIN_REPEAT_ONE if self.word(at + 2) > 0 => add(from(at + 4)),
            op::REPEAT_ONE | op::MIN_REPEAT_ONE => [at + 4, self.skip(at + 1)].into_iter().map(from).for_each(add),
            op::BRANCH => {
                let branches = std::iter::successors(Some(at + 1), |&at| Some(self.skip(at)));
                branches.take_while(|&at| self.word(at) != 0).for_each(|at| add(from(at + 1)));
            }
            _ => add(&[true; 256]),
        }
        cell.get_or_init(|| table)
    }
}
