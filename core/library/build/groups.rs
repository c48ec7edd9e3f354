//! Which of CPython's modules are shipped, and which share a chunk.

/// They need processes, a display, a terminal or a C library, or serve another platform or implementation.
const LEFT_OUT: &str = "__hello__ __phello__ _aix_support _android_support _apple_support _dummy_os _dummy_thread
    _ios_support _opcode_metadata _osx_support _pycodecs _pyrepl antigravity compileall ctypes dummy_threading ensurepip idlelib
    multiprocessing pty py_compile pydoc_data site sqlite3 ssl subprocess test tkinter tty turtledemo venv
    webbrowser zipapp zipimport";

/// `pydoc`, `pdb` and so `doctest` import these parts of packages that are left out.
const KEPT: &[&str] = &[
    "_pyrepl/__init__.py",
    "_pyrepl/pager.py",
    "_pyrepl/trace.py",
    "_pyrepl/types.py",
    "_pyrepl/utils.py",
    "pydoc_data/__init__.py",
    "pydoc_data/topics.py",
];

/// Modules that are usually imported together, in layers, so that a common import takes few requests and fetches
/// little that it does not use. A name covers a package's modules too, unless they are listed apart.
const GROUPS: &[&str] = &[
    "abc _py_abc _weakrefset _collections_abc collections keyword operator reprlib types functools copyreg io
     __future__ _sitebuiltins",
    "os stat genericpath posixpath posix errno",
    "random bisect heapq",
    "re enum",
    "copy weakref contextlib string textwrap numbers pprint warnings _warnings _py_warnings linecache fnmatch struct
     contextvars",
    "dataclasses inspect ast _ast annotationlib dis opcode token tokenize _tokenize",
    "_ast_compile _ast_unparse",
    "importlib marshal",
    "importlib/metadata",
    "importlib/resources importlib/abc importlib/readers importlib/simple",
    "traceback _colorize codeop",
    "unittest difflib argparse gettext signal _signal",
    "unittest/mock pkgutil",
    "datetime _datetime",
    "decimal _decimal _decimal_methods",
    "csv _csv",
    "pathlib glob ntpath",
    "pickle _pickle _compat_pickle",
    "threading _threading_local queue _queue",
    "socket _socket _loopback select selectors socketserver",
    "tempfile shutil",
    "turtle _turtle_tk _turtle_events _turtle_dialogs _turtle_tuning _turtle_postscript",
    "picture _picture_font _picture_png _colors _scene",
    "_code_pages _multibytecodec _codecs_cn _codecs_jp _codecs_kr _codecs_tw",
    "zoneinfo _time_zones",
    "pyexpat _xml_doctype _xml_parser _xml_syntax",
    "asyncio _asyncio _no_subprocess",
    "hashlib _hashlib _blake2 hmac secrets base64",
    "logging/config logging/handlers",
    "codecs encodings/__init__ encodings/aliases encodings/ascii encodings/latin_1 encodings/cp1252 encodings/utf_8
     encodings/utf_8_sig encodings/utf_16 encodings/utf_16_le encodings/utf_16_be encodings/utf_32
     encodings/utf_32_le encodings/utf_32_be",
];

/// These are shipped compiled as well, as are the groups and our own modules.
const ALSO_COMMON: &str = "calendar concurrent doctest fractions json locale logging statistics typing";

fn is_within(module: &str, name: &str) -> bool {
    module.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn is_shipped(path: &str) -> bool {
    KEPT.contains(&path) || !LEFT_OUT.split_whitespace().any(|name| is_within(path.trim_end_matches(".py"), name))
}

pub fn is_common(path: &str) -> bool {
    let mut names = GROUPS.iter().chain([&ALSO_COMMON]).flat_map(|group| group.split_whitespace());
    names.any(|name| is_within(path.trim_end_matches(".py"), name))
}

/// Any other module or package has a chunk to itself.
pub fn group_of(path: &str) -> String {
    let module = path.trim_end_matches(".py");
    let listed = GROUPS.iter().flat_map(|group| group.split_whitespace().map(move |name| (name, *group)));
    match listed.filter(|(name, _)| is_within(module, name)).max_by_key(|(name, _)| name.len()) {
        Some((_, group)) => group.into(),
        // The codecs are many and each is rarely used, so they go by the start of their names.
        None if module.starts_with("encodings/") => module.chars().take("encodings/".len() + 3).collect(),
        None => module.split('/').next().unwrap_or(module).into(),
    }
}
