//! What a failed import says.

use crate::prelude::*;
use crate::types::exception::import_error;
use crate::{library, vfs};

/// The names of CPython 3.14's standard library, whether or not we have the module.
pub const STANDARD_MODULES: &str = "
    __future__ _abc _aix_support _android_support _apple_support _ast _ast_unparse _asyncio _bisect _blake2 _bz2
    _codecs _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw _collections _collections_abc
    _colorize _compat_pickle _contextvars _csv _ctypes _curses _curses_panel _datetime _dbm _decimal _elementtree
    _frozen_importlib _frozen_importlib_external _functools _gdbm _hashlib _heapq _hmac _imp _interpchannels
    _interpqueues _interpreters _io _ios_support _json _locale _lsprof _lzma _markupbase _md5 _multibytecodec
    _multiprocessing _opcode _opcode_metadata _operator _osx_support _overlapped _pickle _posixshmem
    _posixsubprocess _py_abc _py_warnings _pydatetime _pydecimal _pyio _pylong _pyrepl _queue _random
    _remote_debugging _scproxy _sha1 _sha2 _sha3 _signal _sitebuiltins _socket _sqlite3 _sre _ssl _stat _statistics
    _string _strptime _struct _suggestions _symtable _sysconfig _thread _threading_local _tkinter _tokenize
    _tracemalloc _types _typing _uuid _warnings _weakref _weakrefset _winapi _wmi _zoneinfo _zstd abc annotationlib
    antigravity argparse array ast asyncio atexit base64 bdb binascii bisect builtins bz2 cProfile calendar cmath
    cmd code codecs codeop collections colorsys compileall compression concurrent configparser contextlib
    contextvars copy copyreg csv ctypes curses dataclasses datetime dbm decimal difflib dis doctest email encodings
    ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath
    getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib importlib inspect io
    ipaddress itertools json keyword linecache locale logging lzma mailbox marshal math mimetypes mmap modulefinder
    msvcrt multiprocessing netrc nt ntpath nturl2path numbers opcode operator optparse os pathlib pdb pickle
    pickletools pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr
    pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select
    selectors shelve shlex shutil signal site smtplib socket socketserver sqlite3 sre_compile sre_constants
    sre_parse ssl stat statistics string stringprep struct subprocess symtable sys sysconfig syslog tabnanny tarfile
    tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc
    tty turtle turtledemo types typing unicodedata unittest urllib uuid venv warnings wave weakref webbrowser winreg
    winsound wsgiref xml xmlrpc zipapp zipfile zipimport zlib zoneinfo";

/// Packages that courses often install.
const WELL_KNOWN_PACKAGES: &str = "
    PIL PyQt5 PyQt6 PySide6 aiohttp attr attrs bs4 colorama cv2 dateutil django fastapi flask httpx keras kivy lxml
    matplotlib networkx nltk numba numpy openpyxl pandas pgzrun pip plotly polars psutil pydantic pygame pyglet
    pylab pyperclip pytest pytz requests rich scipy seaborn selenium setuptools sklearn sqlalchemy streamlit sympy
    tabulate tensorflow termcolor torch tqdm wx yaml";

fn lists(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|listed| listed == name)
}

pub(super) fn missing(name: &Obj<Str>, message: String) -> Raised {
    import_error(exc::ModuleNotFoundError(), message, name.into(), Value::NONE, Value::NONE)
}

pub(super) fn not_found(name: &Obj<Str>) -> Raised {
    let text = name.to_str();
    let is_shipped = vfs::find(&format!("{}/{text}", library::FOLDER)).is_ok()
        || library::module_at(&format!("{}/{text}.py", library::FOLDER)).is_some();
    let is_lacking = lists(STANDARD_MODULES, &text) && !is_shipped || lists(WELL_KNOWN_PACKAGES, &text);
    let reason = if is_lacking { ": it is not available in Vivarium" } else { "" };
    ops::repr_now(&name.as_value())
        .map_or_else(|raised| raised, |quoted| missing(name, format!("No module named {quoted}{reason}")))
}

fn spec_field(module: &Value, key: &Obj<Str>) -> PyResult<Option<Value>> {
    let spec = module.header().and_then(|header| header.own_attribute(name!("__spec__"))).and_then(Value::unless_none);
    spec.map_or(Ok(None), |spec| ops::find_attr(&spec, key))
}

/// The names of a package's modules that are being imported now.
pub(super) fn loading_submodules(package: &Value) -> PyResult<Ref<List>> {
    let names = spec_field(package, name!("_uninitialized_submodules"))?;
    Ok(names.and_then(|names| names.into_ref().ok()).unwrap_or_else(|| List::new(Vec::new())))
}

/// What may explain why a module lacks a name.
pub struct Situation<'a> {
    module: &'a Value,
    name: &'a Obj<Str>,
    pub origin: Option<String>,
    pub is_initializing: bool,
}

impl<'a> Situation<'a> {
    pub fn of(module: &'a Value, name: &'a Obj<Str>) -> PyResult<Situation<'a>> {
        let is_set = |key| spec_field(module, key)?.map_or(Ok(false), |value| ops::is_true(&value));
        let origin = if is_set(name!("has_location"))? { spec_field(module, name!("origin"))? } else { None };
        let origin = origin.and_then(|origin| Some(origin.downcast::<Str>()?.to_string()));
        Ok(Situation { module, name, origin, is_initializing: is_set(name!("_initializing"))? })
    }

    /// For a file beside the program that may be hiding a library.
    pub fn advice(&self) -> Option<String> {
        let (origin, name) = (self.origin.as_ref()?, self.name);
        if origin.trim_end_matches("/__init__.py").rsplit_once('/')?.0 != vfs::HOME {
            None
        } else if lists(STANDARD_MODULES, &name.to_str()) {
            Some(format!(
                "consider renaming '{origin}' since it has the same name as the standard library module named \
                 '{name}' and prevents importing that standard library module"
            ))
        } else {
            let advice = "if it has the same name as a library you intended to import";
            self.is_initializing.then(|| format!("consider renaming '{origin}' {advice}"))
        }
    }

    pub fn is_loading_submodule(&self, name: &Obj<Str>) -> PyResult<bool> {
        let names = loading_submodules(self.module)?.to_vec();
        Ok(names.iter().filter_map(Value::downcast::<Str>).any(|other| other.equals(name)))
    }
}
