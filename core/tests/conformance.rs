//! `npm run conformance`, on a tiny folder in the shape of CPython's `Lib/test`.

use std::fs;
use std::process::Command;

/// What 3.14's `test.support` and its decorators ask of the interpreter.
const SUPPORT: &str = "
import resource, sys
sys._jit.is_enabled()
resource.getrlimit(resource.RLIMIT_STACK)
";

const SAMPLE: &str = "
import unittest

class Sample(unittest.TestCase):
    def test_a_passes(self):
        self.assertEqual(1 + 1, 2)

    def test_b_fails(self):
        self.assertEqual(1 + 1, 3)

    def test_c_ends_the_process(self):
        raise KeyboardInterrupt

    def test_d_still_runs(self):
        self.assertEqual(2 * 2, 4)

    def test_e_needs_a_process(self):
        import subprocess
        subprocess.run(['python'])
";

/// The status, and each line of the output with its spaces evened out.
fn conformance(arguments: &[&str]) -> (i32, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("support")).unwrap();
    for (name, text) in
        [("support/__init__.py", SUPPORT), ("test_sample.py", SAMPLE), ("test_broken.py", "import absent")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = Command::new("node")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/conformance/main.js"))
        .arg(folder.path())
        .args(["--vivarium", env!("CARGO_BIN_EXE_vivarium")])
        .args(arguments)
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    (output.status.code().unwrap(), lines.collect())
}

#[test]
fn counts_each_module_and_goes_on_past_a_crash() {
    let (status, lines) = conformance(&["sample", "test_broken"]);
    let expected = [
        "module passed failed skipped share",
        "test_sample 2 2 1 40.0%",
        "test_broken 0 0 0 -",
        "ModuleNotFoundError: No module named 'absent'",
        "total 2 2 1 40.0%",
    ];
    assert_eq!((status, lines), (0, expected.map(String::from).into()));
}

#[test]
fn says_why_a_test_failed_when_asked() {
    let (_, lines) = conformance(&["sample", "--verbose"]);
    for line in ["-- failed: test.test_sample.Sample.test_b_fails", "AssertionError: 2 != 3"] {
        assert!(lines.contains(&line.into()), "{lines:?}");
    }
}

#[test]
fn refuses_a_module_that_is_not_there() {
    assert_eq!(conformance(&["absent"]), (1, Vec::new()));
}
