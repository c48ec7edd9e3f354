//! The rules of the language that the lab can change, declared once. The first value of each is Python's.

use dashu_int::IBig;

use crate::code::Constant;

macro_rules! rules {
    ($($field:ident $name:literal: $kind:ident { $usual:ident $usual_name:literal $(, $other:ident $other_name:literal)* })*) => {
        $(
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub enum $kind { #[default] $usual, $($other),* }
        )*

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Rules { $(pub $field: $kind),* }

        impl Rules {
            /// The same, as a TypeScript type.
            pub const TYPESCRIPT: &str = concat!(
                "export interface Rules {\n",
                $("    ", $name, "?: \"", $usual_name, $("\" | \"", $other_name,)* "\";\n",)*
                "}"
            );

            /// Changes one rule. The error lists what is valid.
            pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
                match name {
                    $($name => {
                        self.$field = [$kind::$usual, $($kind::$other),*]
                            [position(name, value, concat!($usual_name $(, ", ", $other_name)*))?];
                    })*
                    _ => {
                        let names = concat!($(", ", $name),*).trim_start_matches([',', ' ']);
                        return Err(format!("There is no rule \"{name}\". The rules are: {names}."));
                    }
                }
                Ok(())
            }
        }
    };
}

fn position(name: &str, value: &str, valid: &str) -> Result<usize, String> {
    let found = valid.split(',').position(|known| known.trim_ascii() == value);
    found.ok_or_else(|| format!("The rule {name} cannot be \"{value}\". Its values are: {valid}."))
}

rules! {
    scope "scope": Scoping { Lexical "lexical", Dynamic "dynamic" }
    assignment "assignment": Assignment { Local "local", Global "global" }
    binding "binding": Passing { Reference "reference", Copy "copy" }
    typing "typing": Typing { Strong "strong", JavaScript "javascript", Perl "perl" }
    integers "integers": Integers { Big "big", Wrap32 "wrap32", Float "float" }
    division "division": Division { True "true", Floor "floor", Truncate "truncate" }
    truth "truth": Truth { Python "python", Ruby "ruby" }
    logic "logic": Logic { ShortCircuit "short-circuit", Eager "eager" }
    arguments "arguments": Order { LeftToRight "left-to-right", RightToLeft "right-to-left" }
    tail_calls "tailCalls": TailCalls { Keep "keep", Eliminate "eliminate" }
    switching "switching": Switching { Turn "turn", Instruction "instruction" }
}

/// A float holds every whole number up to this one.
const LAST_EXACT_FLOAT: f64 = (1u64 << 53) as f64;

impl Integers {
    /// What becomes of a whole number, be it a literal or a result.
    pub fn fit(self, number: IBig) -> Constant {
        match self {
            Integers::Big => Constant::Int(number),
            Integers::Wrap32 => {
                let low_bits = i64::try_from(number & IBig::from(u32::MAX)).unwrap_or_default();
                Constant::Int((low_bits as i32).into())
            }
            Integers::Float => match number.to_f64().value() {
                rounded if rounded.abs() <= LAST_EXACT_FLOAT => Constant::Int((rounded as i64).into()),
                rounded => Constant::Float(rounded),
            },
        }
    }
}
