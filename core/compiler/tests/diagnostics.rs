//! Errors and warnings match those of CPython, which `diagnostics.txt` records.

use vivarium_compiler::error::ErrorKind;
use vivarium_compiler::{Mode, Options, compile};

fn report(source: &str) -> String {
    match compile(source, "case.py", Options::default()) {
        Ok(compiled) if compiled.warnings.is_empty() => "=> valid".into(),
        Ok(compiled) => {
            let lines: Vec<_> =
                compiled.warnings.iter().map(|w| format!("=> Warning {} {}", w.line, w.message)).collect();
            lines.join("\n")
        }
        Err(error) => {
            let place = format!("{}:{}-{}:{}", error.line, error.offset, error.end_line, error.end_offset);
            let incomplete = if error.incomplete { "\n=> incomplete" } else { "" };
            format!("=> {:?}Error {place} {}{incomplete}", error.kind, error.message)
        }
    }
}

#[test]
fn snippets_get_cpythons_report() {
    let mut wrong = String::new();
    for case in include_str!("diagnostics.txt").split("\n\n").skip(1) {
        let (source, expected) = case.split_at(case.find("\n=> ").unwrap() + 1);
        // The same text as other editors save it.
        for saved in [source.into(), format!("\u{feff}{}", source.replace('\n', "\r\n")), source.replace('\n', "\r")] {
            let actual = report(&saved);
            if actual != expected.trim_end() {
                wrong += &format!("{saved:?}\nexpected {expected}\n     got {actual}\n\n");
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn each_mode_takes_its_own_kind_of_source() {
    let message =
        |source, mode| compile(source, "case.py", Options { mode, ..Options::default() }).err().map(|e| e.message);
    assert_eq!(message("a, b\n\n", Mode::Eval), None);
    assert_eq!(message("a = 1", Mode::Eval).unwrap(), "invalid syntax");
    assert_eq!(message("*a, b", Mode::Eval).unwrap(), "invalid syntax");
    assert_eq!(message("a; b", Mode::Single), None);
    assert_eq!(message("a\nb", Mode::Single).unwrap(), "multiple statements found while compiling a single statement");
    assert_eq!(message("a\nb", Mode::Entry), None);
}

#[test]
fn deep_source_compiles_or_is_refused_on_a_small_stack() {
    let check = || {
        let outcome = |source: String| compile(&source, "case.py", Options::default()).err().map(|error| error.kind);
        for (piece, fits) in [
            ("a+", 2500),
            ("-", 400),
            ("not ", 400),
            ("a**", 400),
            ("a().", 400),
            ("lambda a, b: ", 400),
            ("a if b else ", 400),
        ] {
            assert_eq!(outcome(piece.repeat(fits) + "a"), None, "{piece}");
            assert_eq!(outcome(piece.repeat(100_000) + "a"), Some(ErrorKind::TooDeep), "{piece}");
        }
        let nested = |depth: usize, inside: &str| "[a, ".repeat(depth) + inside + &"]".repeat(depth);
        assert_eq!(outcome(nested(200, "a")), None);
        assert_eq!(outcome(nested(200, "a b")), Some(ErrorKind::Syntax));
        assert_eq!(outcome(nested(201, "a")), Some(ErrorKind::Syntax));
        let blocks = |depth: usize, heading: &str| {
            (0..depth).map(|level| heading.replace('>', &" ".repeat(level))).collect::<String>()
                + &" ".repeat(depth)
                + "a"
        };
        assert_eq!(outcome(blocks(99, ">if a:\n")), None);
        assert_eq!(outcome(blocks(100, ">if a:\n")), Some(ErrorKind::Indentation));
        assert_eq!(outcome(blocks(20, ">try: a\n>finally:\n")), Some(ErrorKind::TooDeep));
        assert_eq!(outcome("if a: b\n".to_string() + &"elif a: b\n".repeat(10_000)), None);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
}
