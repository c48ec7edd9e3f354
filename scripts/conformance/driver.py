"""Runs one module of a CPython Lib/test folder, in Vivarium or in CPython.

It starts in that folder, with two arguments: the module, and how many of its tests to pass over.
Each event is a line on standard output: a mark, the event, a test's name and a detail, between tabs.
"""

import importlib
import os
import re
import sys
import tempfile
import traceback
import types
import unittest
from collections.abc import Iterator
from typing import Any, NoReturn

OUTPUT = sys.stdout


def emit(event: str, name: str = "", detail: str = "") -> None:
    detail = detail.encode("unicode_escape").decode()
    OUTPUT.write(f"\n@conformance\t{event}\t{ascii(name)[1:-1]}\t{detail}\n")
    OUTPUT.flush()


def skip(*args: object, **kwargs: object) -> NoReturn:
    raise unittest.SkipTest("needs what only CPython has, such as another process")


def ignore(*args: object) -> None:
    """For a switch that only CPython has."""


def stack_limits(resource: int) -> tuple[int, int]:
    """For decorators that skip a test if the stack is huge. These are Linux's usual limits."""
    return 8 << 20, -1


def supply(name: str, **members: object) -> None:
    """Stands in for a module that test.support imports, if there is none."""
    try:
        importlib.import_module(name)
    except ImportError:
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(members)


def supply_literals(folder: str) -> None:
    """3.13's tests of numbers take tables from test_grammar, which 3.14 cannot import."""

    def table(name: str) -> object:
        with open(f"{folder}/test_grammar.py", encoding="utf-8") as file:
            found = re.search(rf"(?ms)^{name} = (\[.*?^\])", file.read())
        if not found:
            raise AttributeError(name)
        return eval(found[1])

    sys.modules["test.test_grammar"] = types.ModuleType("test.test_grammar")
    vars(sys.modules["test.test_grammar"])["__getattr__"] = table


def prepare(folder: str, module: str) -> None:
    sys.path[:] = [entry for entry in sys.path if entry not in ("", folder)]
    package = sys.modules["test"] = types.ModuleType("test")
    package.__path__, package.__file__ = [folder], f"{folder}/__init__.py"
    supply("_opcode", ENABLE_SPECIALIZATION=False, ENABLE_SPECIALIZATION_FT=False)
    supply("py_compile", compile=skip)
    limits = {"RLIMIT_STACK": 3, "RLIMIT_CORE": 4, "RLIM_INFINITY": -1}
    supply("resource", getrlimit=stack_limits, setrlimit=ignore, **limits)
    calls = dict.fromkeys(["Popen", "run", "call", "check_call", "check_output"], skip)
    supply("subprocess", PIPE=-1, STDOUT=-2, DEVNULL=-3, CalledProcessError=OSError, **calls)
    if module in ("test_int", "test_float", "test_complex"):
        supply_literals(folder)
    elif module == "test_class":
        supply("_testinternalcapi", has_inline_values=skip)
    elif module == "test_bytes":
        calls = ["sequence_getitem", "sequence_setitem", "sequence_delitem"]
        supply("_testlimitedcapi", **dict.fromkeys(calls, skip))
    switches = dict.fromkeys(["is_available", "is_enabled", "is_active"], lambda: False)
    sys.__dict__.setdefault("_jit", types.SimpleNamespace(**switches))
    imp = vars(importlib.import_module("_imp"))
    imp.setdefault("_override_frozen_modules_for_tests", ignore)
    support: Any = importlib.import_module("test.support")

    def is_for_others(**guards: bool) -> bool:
        """Both interpreters leave out what is marked as CPython's alone."""
        return bool(guards) and not any(guards.values())

    def load_package(path: str, loader: Any, suite: Any, pattern: str | None) -> Any:
        """Discovery would name the tests after the folder, which Vivarium sees as its home."""
        for name in sorted(os.listdir(path)):
            if name.startswith("test") and name.endswith(".py"):
                suite.addTests(loader.loadTestsFromName(f"test.{module}.{name[:-3]}"))
        return suite

    support.load_package_tests = load_package
    support.check_impl_detail = is_for_others
    support.verbose = 0
    support.use_resources = []


class Reporter(unittest.TestResult):
    def startTest(self, test: unittest.TestCase) -> None:
        super().startTest(test)
        emit("start", test.id())

    def stopTest(self, test: unittest.TestCase) -> None:
        if sys.exception():
            # An interrupt is ending the process, so the test has no result.
            return
        problems = [text for _, text in self.errors + self.failures]
        if problems or self.unexpectedSuccesses:
            emit("failed", test.id(), problems[0] if problems else "unexpected success")
        elif reasons := [reason for skipped, reason in self.skipped if skipped is test]:
            emit("skipped", test.id(), reasons[0])
        else:
            emit("passed", test.id())
        for results in self.errors, self.failures, self.skipped, self.unexpectedSuccesses:
            results.clear()
        super().stopTest(test)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        super().addError(test, err)
        # A class's or module's set-up belongs to no one test.
        if not hasattr(test, "_testMethodName"):
            emit("broken", test.id(), self.errors.pop()[1])


def flatten(suite: Any) -> Iterator[unittest.TestCase]:
    for member in suite:
        yield from flatten(member) if isinstance(member, unittest.TestSuite) else [member]


def run(module: str, passed_over: int) -> None:
    loaded = unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(module))
    tests = list({test.id(): test for test in flatten(loaded)}.values())
    for test in tests:
        emit("listed", test.id())
    unittest.TestSuite(tests[passed_over:]).run(Reporter())


def main(module: str, passed_over: str) -> None:
    folder = os.getcwd()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        try:
            prepare(folder, module)
            run(f"test.{module}", int(passed_over))
        except Exception:
            emit("broken", module, traceback.format_exc())
        emit("done")


main(*sys.argv[1:])
