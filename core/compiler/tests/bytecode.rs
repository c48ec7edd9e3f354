//! The bytecode of every case keeps the invariants that lowering relies on.

use std::fs;
use std::path::Path;

use vivarium_compiler::{CodeUnit, Constant, Location, Opcode, Options, compile, flow};

fn compiled(source: &str, steppable: bool) -> Option<std::rc::Rc<CodeUnit>> {
    let options = Options { steppable, character_named: Some(|_| Some('?')), ..Options::default() };
    compile(source, "case.py", options).ok().map(|compiled| compiled.code)
}

fn check(plain: &CodeUnit, steppable: &CodeUnit, path: &Path) {
    for code in [plain, steppable] {
        flow::analyse(code).unwrap_or_else(|fault| panic!("{}: {fault}", path.display()));
    }
    let unmarked = steppable.instructions.iter().filter(|instruction| instruction.opcode != Opcode::Evaluated);
    let alike = unmarked.map(|i| (i.opcode, i.location)).eq(plain.instructions.iter().map(|i| (i.opcode, i.location)));
    assert!(alike, "{}: markers change the code of {}", path.display(), plain.qualified_name);
    for pair in plain.constants.iter().zip(&steppable.constants) {
        if let (Constant::Code(plain), Constant::Code(steppable)) = pair {
            check(plain, steppable, path);
        }
    }
}

#[test]
fn every_case_has_sound_bytecode() {
    let mut checked = 0;
    let topics = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases")).unwrap();
    for entry in topics.filter_map(|topic| fs::read_dir(topic.unwrap().path()).ok()).flatten() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "py") {
            continue;
        }
        let source = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        match compiled(&source, false).zip(compiled(&source, true)) {
            Some((plain, steppable)) => check(&plain, &steppable, &path),
            None => assert!(path.with_extension("err").exists(), "{} does not compile", path.display()),
        }
        checked += 1;
    }
    assert!(checked > 100);
}

#[test]
fn markers_follow_evaluation_and_name_what_is_skipped() {
    let source = "x = f(a + 1) or b if 0 < c < d else e";
    let code = compiled(source, true).unwrap();
    let text = |at: Location| &source[at.column as usize..at.end_column as usize];
    let marked: Vec<_> =
        code.instructions.iter().filter(|i| i.opcode == Opcode::Evaluated).map(|i| text(i.location)).collect();
    assert_eq!(marked, ["c", "d", "0 < c < d", "f", "a", "a + 1", "f(a + 1)", "b", "f(a + 1) or b", "e", &source[4..]]);
    let skipped: Vec<_> =
        code.short_circuits.iter().map(|circuit| (circuit.when_taken, text(circuit.skipped))).collect();
    assert_eq!(skipped, [(true, "d"), (true, "f(a + 1) or b"), (true, "f(a + 1) or b"), (false, "e"), (true, "b")]);
}
