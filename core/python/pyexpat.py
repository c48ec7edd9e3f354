"""The interface of the Expat XML parser, which `xml`, `xmlrpc` and `plistlib` read with."""

import sys
from types import ModuleType

from _xml_parser import XMLParser as XMLParserType
from _xml_syntax import ERRORS, ExpatError

error = ExpatError
EXPAT_VERSION = "expat_2.7.0"
version_info = (2, 7, 0)
native_encoding = "UTF-8"
features: list[tuple[str, int]] = []
XML_PARAM_ENTITY_PARSING_NEVER = 0
XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE = 1
XML_PARAM_ENTITY_PARSING_ALWAYS = 2

errors = sys.modules["pyexpat.errors"] = ModuleType("pyexpat.errors")
errors.__dict__.update(
    {f"XML_ERROR_{name}": message for name, (_, message) in ERRORS.items()},
    codes={message: code for code, message in ERRORS.values()},
    messages=dict(ERRORS.values()),
)

model = sys.modules["pyexpat.model"] = ModuleType("pyexpat.model")
for _number, _name in enumerate(["EMPTY", "ANY", "MIXED", "NAME", "CHOICE", "SEQ"], 1):
    setattr(model, f"XML_CTYPE_{_name}", _number)
for _number, _name in enumerate(["NONE", "OPT", "REP", "PLUS"]):
    setattr(model, f"XML_CQUANT_{_name}", _number)


def ErrorString(code: int, /) -> str | None:
    """Returns the message for an error's number."""
    return errors.messages.get(code)


def ParserCreate(
    encoding: object = None, namespace_separator: object = None, intern: object = ...
) -> XMLParserType:
    """Returns a new parser. With a separator, it resolves namespaces."""
    encoding = _optional_text("encoding", encoding)
    separator = _optional_text("namespace_separator", namespace_separator)
    if separator and len(separator) > 1:
        raise ValueError("namespace_separator must be at most one character, omitted, or None")
    if intern not in (..., None) and not isinstance(intern, dict):
        raise TypeError("intern must be a dictionary")
    parser = XMLParserType(encoding, separator)
    vars(parser)["intern"] = {} if intern is ... else intern
    return parser


def _optional_text(name: str, value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    kind = type(value).__name__
    raise TypeError(f"ParserCreate() argument '{name}' must be str or None, not {kind}")
