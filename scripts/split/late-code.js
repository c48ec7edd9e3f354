// What waits for the late wasm file, by Rust path. All that only these functions reach goes with them.
// Any choice is correct, because a late function loads that file when it is first called. A poor one
// costs a download, so tests/api/late-code.test.js lists what must work without it.

/** Each covers the paths that start with it. */
const LATE = `
  vivarium_core::modules
  vivarium_core::modules::io::{bytes_io,pair,string_io,text_position}
  vivarium_core::modules::{math::special,sys::async_hooks}
  vivarium_core::{lab::frames,lab::operators,trace::explain,trace::outline}
  vivarium_core::trace::threads::describe
  vivarium_core::types::{complex,generic_alias,memoryview,template,weak_reference}
  vivarium_core::types::{bytes::array,bytes::hex,code::replace,float::hex,instance::pickling}
  vivarium_core::types::codecs::{charmap,escape,handlers,registry,utf7}
  vivarium_core::types::exception::{group,unicode}
  vivarium_core::types::generator::{asynchronous,awaitable}
  vivarium_core::types::int::arithmetic::power_mod
  vivarium_core::types::{code::METHODS,frame::METHODS,namespace::METHODS,struct_sequence::METHODS,union::METHODS}
  vivarium_core::vm::instructions::{asynchronous,groups,type_parameters}
  vivarium_compiler::{outline::outline,packed}
  vivarium_compiler::syntax::{export,tokens::misfit_in_name,unparse::Writer,unparse::unparse}
  ruff_python_parser::parser::{Parser::bump_ipython_escape_command,recovery}
  dashu_int::{div::barrett,gcd,modular,mul::ss,mul::toom_3,mul::toom_4,root}
  dashu_int::parse::non_power_two::parse_large_divide_conquer
  core::num::imp::dec2flt::{decimal_seq,lemire,slow}
  unicode_ident
  unicode_normalization
`;

/** Exceptions. The longest match decides. */
const EARLY = `
  vivarium_core::modules::{ModuleDef,atexit,builtins,io,math,sys,time,types::dict}
  vivarium_core::modules::definition::{atexit,builtins,io,math,sys,time}
  vivarium_core::{trace::outline::Lines,types::exception::group::children}
  dashu_int::mul::ss::{Params,memory_requirement_up_to,pipeline_scratch_words}
`;

/**
 * Ruff normalises a name that is not ASCII with tables that this function reads. Our tokenizer has
 * seen the name first, and called `misfit_in_name`, so they can wait too.
 */
const NORMALISER = "ruff_python_parser::parser::Parser::bump_identifier";
const SMALLEST_TABLE_BYTES = 1000;

/** @param {string} list */
function pathsIn(list) {
  return list
    .trim()
    .split(/\s+/)
    .flatMap((line) => {
      const [start = "", endings = ""] = line.split(/[{}]/);
      return endings.split(",").map((ending) => `${start}${ending}::`);
    });
}

const rules = [
  ...pathsIn(LATE).map((prefix) => ({ prefix, isLate: true })),
  ...pathsIn(EARLY).map((prefix) => ({ prefix, isLate: false })),
].sort((one, other) => other.prefix.length - one.prefix.length);

/** @param {string} path A function's. */
export function isLate(path) {
  return rules.find(({ prefix }) => `${path}::`.startsWith(prefix))?.isLate ?? false;
}

/**
 * @param {string} path The function that reads a constant.
 * @param {number} bytes The constant's size.
 */
export function isReadLate(path, bytes) {
  return path === NORMALISER && bytes >= SMALLEST_TABLE_BYTES;
}
