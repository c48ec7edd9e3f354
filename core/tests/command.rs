//! The `vivarium` command: its exit statuses, and what a program sees of the script's folder.

use std::fs;
use std::net::TcpListener;
use std::process::Command;

use tempfile::TempDir;

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

/// The status, the output, and the last line of the errors.
fn run(folder: &TempDir, arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_vivarium")).args(arguments).current_dir(folder).output().unwrap();
    let (stdout, stderr) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    (output.status.code().unwrap(), stdout, stderr.lines().last().unwrap_or_default().into())
}

#[test]
fn exits_as_cpython_does() {
    let folder = folder_with(&[]);
    for (code, status, error) in [
        ("pass", 0, ""),
        ("exit(3)", 3, ""),
        ("exit('bye')", 1, "bye"),
        ("1 / 0", 1, "ZeroDivisionError: division by zero"),
        ("1 +", 1, "SyntaxError: invalid syntax"),
        ("raise KeyboardInterrupt", 130, "KeyboardInterrupt"),
    ] {
        assert_eq!(run(&folder, &["-c", code]), (status, String::new(), error.into()), "{code}");
    }
    for arguments in [&["missing.py"][..], &["--unknown"], &["-c"], &[]] {
        assert_eq!(run(&folder, arguments).0, 2, "{arguments:?}");
    }
}

#[test]
fn passes_later_arguments_to_the_program() {
    let folder = folder_with(&[("show.py", b"import sys; print(sys.argv)")]);
    assert_eq!(run(&folder, &["show.py", "--help", "x"]).1, "['show.py', '--help', 'x']\n");
}

#[test]
fn reads_the_scripts_folder_and_never_changes_the_disk() {
    let script = b"
print(open('data.txt').read())
for name in 'data.txt', 'new.txt':
    open(name, 'a').write('!')
    print(open(name).read())
open('../outside.txt')";
    let folder = folder_with(&[("app/main.py", script), ("app/data.txt", b"old"), ("outside.txt", b"")]);
    let error = "FileNotFoundError: [Errno 2] No such file or directory: '../outside.txt'";
    assert_eq!(run(&folder, &["app/main.py"]), (1, "old\nold!\n!\n".into(), error.into()));
    assert_eq!(fs::read(folder.path().join("app/data.txt")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path().join("app")).unwrap().count(), 2);
}

#[test]
fn no_way_of_changing_files_reaches_the_disk() {
    let script = b"
import os, shutil
os.truncate('a.txt', 1); os.rename('a.txt', 'b.txt'); os.chmod('b.txt', 0); os.remove('b.txt')
os.mkdir('made'); shutil.copytree('inner', 'copy'); shutil.rmtree('inner')
os.write(os.open('main.py', os.O_WRONLY | os.O_TRUNC), b'gone')
print(sorted(os.listdir()))";
    let files: [(&str, &[u8]); 3] = [("main.py", script), ("a.txt", b"old"), ("inner/c.txt", b"old")];
    let folder = folder_with(&files);
    assert_eq!(run(&folder, &["main.py"]), (0, "['copy', 'made', 'main.py']\n".into(), String::new()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    for (name, content) in files {
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), content);
    }
}

#[test]
fn cannot_reach_a_real_server_even_on_this_machine() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let code =
        format!("import socket; socket.create_connection(('127.0.0.1', {}))", server.local_addr().unwrap().port());
    assert!(run(&folder_with(&[]), &["-c", &code]).2.starts_with("ConnectionRefusedError"));
    assert!(server.accept().is_err());
}

#[test]
fn takes_a_memory_limit() {
    let (folder, code) = (folder_with(&[]), "text = 'a' * 30_000_000");
    assert_eq!(run(&folder, &["-c", code]).0, 0);
    assert_eq!(run(&folder, &["--memory-limit", "20", "-c", code]).2, "MemoryError");
    assert_eq!(run(&folder, &["--memory-limit", "5000", "-c", code]).0, 2);
}

#[test]
fn imports_packages() {
    let folder = folder_with(&[
        ("main.py", b"import space.inner; from shop import *; print(total, till.__name__, space.inner.__package__)"),
        ("shop/__init__.py", b"from .parts.prices import total\n__all__ = ['total', 'till']"),
        ("shop/till.py", b""),
        ("shop/tax.py", b"rate = 2"),
        ("shop/parts/prices.py", b"from .. import tax\ntotal = 21 * tax.rate"),
        ("space/inner.py", b""),
    ]);
    assert_eq!(run(&folder, &["main.py"]), (0, "42 shop.till space\n".into(), String::new()));
    assert_eq!(
        run(&folder, &["-c", "import numpy"]).2,
        "ModuleNotFoundError: No module named 'numpy': it is not available in Vivarium"
    );
}

#[test]
fn decodes_files_as_editors_save_them() {
    let folder = folder_with(&[
        ("marked.py", b"\xef\xbb\xbfprint('''\xc3\xa9\r\n''', end='')\r\n"),
        ("declared.py", b"#!/usr/bin/python\n# -*- coding: cp1252 -*-\nprint('\xe9')"),
        ("undeclared.py", b"pass\nprint('\xe9')"),
        ("untidy.py", b"\x0c\nif 1:\r\tcaf\xc3\xa9 = 1\r\x0c\r\tprint(caf\xc3\xa9)  "),
        ("wide.py", b"\xff\xfe1\0"),
    ]);
    assert_eq!(run(&folder, &["marked.py"]).1, "é\n");
    assert_eq!(run(&folder, &["untidy.py"]).1, "1\n");
    assert_eq!(run(&folder, &["declared.py"]).1, "é\n");
    assert!(run(&folder, &["undeclared.py"]).2.contains("'\\xe9' in file undeclared.py on line 2"));
    assert!(run(&folder, &["wide.py"]).2.contains("UTF-16"));
}

#[test]
fn says_what_the_virtual_system_cannot_do() {
    let folder = folder_with(&[]);
    let crossed = "import threading; lock = threading.Lock(); lock.acquire()\n\
        thread = threading.Thread(target=lock.acquire, name='A'); thread.start(); thread.join()";
    for (code, ending) in [
        (crossed, "deadlock: MainThread waits for A to end; A waits for a lock that MainThread holds"),
        ("import queue; queue.Queue().get()", "deadlock: MainThread waits for an item from an empty queue"),
        ("import importlib; importlib.import_module('subprocess')", "it is not available in Vivarium"),
        ("import _socket; _socket.socket().connect(('192.0.2.1', 80))", "can reach only itself, at localhost"),
    ] {
        let (status, _, error) = run(&folder, &["-c", code]);
        assert!(status == 1 && error.ends_with(ending), "{code}: {error}");
    }
}
