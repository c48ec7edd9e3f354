//! Bytecode as text.

use std::fmt::Write;

use crate::code::{CodeUnit, Constant, Instruction};
use crate::opcode::ArgKind;
use crate::syntax::unparse::write_constant;

/// What the argument stands for: a name, a constant, an operator or a target.
pub fn describe_argument(code: &CodeUnit, instruction: Instruction) -> String {
    let arg = instruction.arg as usize;
    match instruction.opcode.arg_kind() {
        ArgKind::Unused => String::new(),
        ArgKind::Number => arg.to_string(),
        ArgKind::Target => format!("to {arg}"),
        ArgKind::Name => code.names[arg].clone(),
        ArgKind::Variable => code.variables[arg].name.clone(),
        ArgKind::Unary | ArgKind::Binary | ArgKind::Comparison => instruction.symbol().unwrap_or_default().into(),
        ArgKind::Constant => {
            let mut text = String::new();
            write_constant(&mut text, &code.constants[arg]);
            text
        }
    }
}

/// One row for each instruction (line, index, opcode, argument), then the same for the code inside.
pub fn disassemble(code: &CodeUnit) -> String {
    let mut text = format!("{}:\n", code.qualified_name);
    for (index, &instruction) in code.instructions.iter().enumerate() {
        let line = match instruction.location.line {
            0 => "-".into(),
            line => line.to_string(),
        };
        let row =
            format!("{line:>4} {index:>4}  {:<16} {}", instruction.opcode.name(), describe_argument(code, instruction));
        let _ = writeln!(text, "{}", row.trim_end());
    }
    for constant in &code.constants {
        if let Constant::Code(inner) = constant {
            text.push('\n');
            text.push_str(&disassemble(inner));
        }
    }
    text
}
