//! What `sys` says about the interpreter: a 64-bit, little-endian Python 3.14 on Linux.

use crate::import::STANDARD_MODULES;
use crate::modules::NATIVE_MODULES;
use crate::prelude::*;
use crate::struct_sequence;
use crate::types::{namespace, set, struct_sequence as record};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const HEX_VERSION: i32 = 0x030E_00F0;

struct_sequence! { fn version_info = "sys" "version_info", ["major", "minor", "micro", "releaselevel", "serial"] }
struct_sequence! {
    fn flags = "sys" "flags",
    [
        "debug", "inspect", "interactive", "optimize", "dont_write_bytecode", "no_user_site", "no_site",
        "ignore_environment", "verbose", "bytes_warning", "quiet", "hash_randomization", "isolated", "dev_mode",
        "utf8_mode", "warn_default_encoding", "safe_path", "int_max_str_digits",
    ],
    hidden ["gil", "thread_inherit_context", "context_aware_warnings"]
}
struct_sequence! {
    fn float_info = "sys" "float_info",
    ["max", "max_exp", "max_10_exp", "min", "min_exp", "min_10_exp", "dig", "mant_dig", "epsilon", "radix", "rounds"]
}
struct_sequence! {
    fn int_info = "sys" "int_info",
    ["bits_per_digit", "sizeof_digit", "default_max_str_digits", "str_digits_check_threshold"]
}
struct_sequence! {
    fn hash_info = "sys" "hash_info",
    ["width", "modulus", "inf", "nan", "imag", "algorithm", "hash_bits", "seed_bits", "cutoff"]
}
struct_sequence! { fn thread_info = "sys" "thread_info", ["name", "lock", "version"] }

macro_rules! values {
    ($($value:expr),* $(,)?) => { &[$(Value::from($value)),*] };
}

fn implementation() -> PyResult {
    let number = |index| VERSION.split('.').nth(index).and_then(|part| part.parse::<i32>().ok()).unwrap_or(0);
    Ok(namespace::new(&[
        ("name", "vivarium".into()),
        ("cache_tag", "vivarium-314".into()),
        ("version", record::new(version_info(), values![number(0), number(1), number(2), "final", 0])?),
        ("hexversion", (number(0) << 24 | number(1) << 16 | number(2) << 8 | 0xF0).into()),
        ("supports_isolated_interpreters", Value::FALSE),
    ]))
}

/// Only the names of the events, which `bdb` reads when `doctest` imports it.
fn monitoring() -> Value {
    let names = "PY_START PY_RESUME PY_RETURN PY_YIELD CALL LINE INSTRUCTION JUMP BRANCH_LEFT BRANCH_RIGHT \
        STOP_ITERATION RAISE EXCEPTION_HANDLED PY_UNWIND PY_THROW RERAISE C_RETURN C_RAISE BRANCH";
    let bits = names.split(' ').zip(0..).map(|(name, bit)| (name, Value::int32(1 << bit)));
    let events: Vec<_> = bits.chain([("NO_EVENTS", Value::int32(0))]).collect();
    namespace::new(&[("events", namespace::new(&events))])
}

pub fn populate(globals: &Obj<Dict>) -> PyResult<()> {
    let texts = [
        ("platform", "linux"),
        ("byteorder", "little"),
        ("float_repr_style", "short"),
        ("version", concat!("3.14.0 (main) [Vivarium ", env!("CARGO_PKG_VERSION"), "]")),
        ("copyright", "Vivarium's standard library is Copyright (c) 2001 Python Software Foundation."),
        ("executable", ""),
        ("_base_executable", ""),
        ("_framework", ""),
        ("abiflags", ""),
        ("prefix", "/usr"),
        ("base_prefix", "/usr"),
        ("exec_prefix", "/usr"),
        ("base_exec_prefix", "/usr"),
        ("platlibdir", "lib"),
        ("_stdlib_dir", crate::library::FOLDER),
    ];
    texts.into_iter().for_each(|(name, text)| globals.define(name, text));
    globals.define("hexversion", HEX_VERSION);
    globals.define("api_version", 1013);
    globals.define("maxsize", i64::MAX);
    globals.define("maxunicode", u32::from(char::MAX));
    globals.define("dont_write_bytecode", true);
    globals.define("pycache_prefix", ());
    globals.define("_home", ());
    globals.define("monitoring", monitoring());
    globals.define("_xoptions", Dict::new());
    globals.define("implementation", implementation()?);

    let define =
        |class: &Class, values: &[Value]| record::new(class, values).map(|it| globals.define(&class.name(), it));
    define(version_info(), values![3, 14, 0, "final", 0])?;
    define(flags(), values![0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, false, 0, 0, false, 4300, (), 0, 0])?;
    define(float_info(), values![f64::MAX, 1024, 308, f64::MIN_POSITIVE, -1021, -307, 15, 53, f64::EPSILON, 2, 1])?;
    define(int_info(), values![30, 4, 4300, 640])?;
    define(hash_info(), values![64, (1i64 << 61) - 1, 314_159, 0, 1_000_003, "vivarium", 32, 0, 0])?;
    define(thread_info(), values!["green", (), ()])?;

    let mut native: Vec<_> = NATIVE_MODULES.iter().map(|def| def.name).chain(crate::library::own_modules()).collect();
    native.sort_unstable();
    globals.define("builtin_module_names", Tuple::from_fn(native.len(), |index| native[index].into()));
    let standard: Vec<_> = STANDARD_MODULES.split_ascii_whitespace().map(Value::from).collect();
    globals.define("stdlib_module_names", set::frozen(&standard)?);
    Ok(())
}
