//! Runs every program in `tests/cases` through the `vivarium` command, and compares it with what CPython did.
//! `cargo test --test cases -- TEXT` runs those whose path holds the text.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use libtest_mimic::{Arguments, Failed, Trial};
use wait_timeout::ChildExt;
use walkdir::WalkDir;

const TIME_LIMIT: Duration = Duration::from_secs(120);

fn first_difference(expected: &str, actual: &str) -> String {
    let same = expected.split('\n').zip(actual.split('\n')).take_while(|(left, right)| left == right).count();
    let line = |text: &str| text.split('\n').nth(same).map_or("(the end)".into(), |line| format!("{line:?}"));
    format!("output line {}\n  expected {}\n  but got  {}", same + 1, line(expected), line(actual))
}

/// The last line of `main.py` in the traceback, and the traceback's last line: what a `.err` file holds.
fn summarize(stderr: &str) -> String {
    let place = stderr.lines().rev().find_map(|line| line.split_once("File \"main.py\", line "));
    let number = place.and_then(|(_, rest)| rest.split(',').next()).unwrap_or("?");
    format!("line {number}\n{}", stderr.lines().last().unwrap_or_default())
}

fn check(case: &Path) -> Result<(), Failed> {
    let (folder, streams) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let (stdout, stderr) = (streams.path().join("stdout"), streams.path().join("stderr"));
    fs::copy(case, folder.path().join("main.py"))?;
    let mut child = Command::new(env!("CARGO_BIN_EXE_vivarium"))
        .arg("main.py")
        .current_dir(&folder)
        .stdin(File::open(case.with_extension("stdin")).map_or(Stdio::null(), Stdio::from))
        .stdout(File::create(&stdout)?)
        .stderr(File::create(&stderr)?)
        .spawn()?;
    let Some(status) = child.wait_timeout(TIME_LIMIT)? else {
        child.kill()?;
        child.wait()?;
        return Err("it ran out of time".into());
    };
    let (stdout, stderr) = (fs::read_to_string(stdout)?, fs::read_to_string(stderr)?);
    let expected = fs::read_to_string(case.with_extension("out"))?;
    let problem = match fs::read_to_string(case.with_extension("err")) {
        _ if stdout != expected => first_difference(&expected, &stdout),
        Ok(error) if error.trim_end() != summarize(&stderr) || status.code() != Some(1) => {
            format!("expected this error, and status 1:\n{error}")
        }
        Err(_) if !status.success() => "expected it to succeed".into(),
        _ => return Ok(()),
    };
    Err(format!("{problem}\n{status}\n{stderr}").into())
}

fn main() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases");
    let paths = WalkDir::new(&top).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let trials = paths.filter(|path| path.extension().is_some_and(|extension| extension == "py")).map(|path| {
        let name = path.strip_prefix(&top).unwrap().with_extension("").display().to_string();
        Trial::test(name, move || check(&path))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}
