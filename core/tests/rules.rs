//! The rules lab. A program in `tests/rules` names its rules on its first line, and its output after each `#>`.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The status, the output and the errors.
fn run(rules: &str, arguments: &[&str]) -> (Option<i32>, String, String) {
    let options = rules.split_whitespace().flat_map(|rule| ["--rule", rule]);
    let output = Command::new(env!("CARGO_BIN_EXE_vivarium")).args(options).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn each_rule_behaves_as_stated() {
    let programs = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/rules")).unwrap();
    let programs: Vec<_> = programs.map(|entry| entry.unwrap().path()).collect();
    assert!(!programs.is_empty());
    for path in programs {
        let source = fs::read_to_string(&path).unwrap();
        let rules = source.lines().next().unwrap().strip_prefix("# rules: ").unwrap();
        let expected = source.lines().filter_map(|line| Some(format!("{}\n", line.split_once("#> ")?.1))).collect();
        assert_eq!(run(rules, &[path.to_str().unwrap()]), (Some(0), expected, String::new()), "{}", path.display());
    }
}

#[test]
fn imported_files_follow_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let main = folder.path().join("main.py");
    fs::write(&main, "import helper\ndef f(x): return helper.half()\nprint(f(7))").unwrap();
    fs::write(folder.path().join("helper.py"), "def half(): return x / 2").unwrap();
    assert_eq!(run("scope=dynamic division=floor", &[main.to_str().unwrap()]).1, "3\n");
}

#[test]
fn tracebacks_show_only_the_programs_frames() {
    let (_, _, errors) = run("typing=perl", &["-c", "'1' / 'none'"]);
    assert_eq!(errors.matches("File ").count(), 1, "{errors}");
    assert!(errors.ends_with("ZeroDivisionError: division by zero\n"), "{errors}");
}

#[test]
fn refuses_what_it_does_not_know() {
    for (rule, message) in [
        ("colour=red", "There is no rule \"colour\". The rules are: scope, assignment, binding,"),
        ("typing=ruby", "The rule typing cannot be \"ruby\". Its values are: strong, javascript, perl."),
    ] {
        let (status, _, errors) = run(rule, &["-c", "pass"]);
        assert!(status == Some(2) && errors.contains(message), "{errors}");
    }
}
