"""XML's tokens, and the errors that Expat has for them."""

import re

# In order of their numbers, from 1.
_ERRORS = """\
NO_MEMORY out of memory
SYNTAX syntax error
NO_ELEMENTS no element found
INVALID_TOKEN not well-formed (invalid token)
UNCLOSED_TOKEN unclosed token
PARTIAL_CHAR partial character
TAG_MISMATCH mismatched tag
DUPLICATE_ATTRIBUTE duplicate attribute
JUNK_AFTER_DOC_ELEMENT junk after document element
PARAM_ENTITY_REF illegal parameter entity reference
UNDEFINED_ENTITY undefined entity
RECURSIVE_ENTITY_REF recursive entity reference
ASYNC_ENTITY asynchronous entity
BAD_CHAR_REF reference to invalid character number
BINARY_ENTITY_REF reference to binary entity
ATTRIBUTE_EXTERNAL_ENTITY_REF reference to external entity in attribute
MISPLACED_XML_PI XML or text declaration not at start of entity
UNKNOWN_ENCODING unknown encoding
INCORRECT_ENCODING encoding specified in XML declaration is incorrect
UNCLOSED_CDATA_SECTION unclosed CDATA section
EXTERNAL_ENTITY_HANDLING error in processing external entity reference
NOT_STANDALONE document is not standalone
UNEXPECTED_STATE unexpected parser state - please send a bug report
ENTITY_DECLARED_IN_PE entity declared in parameter entity
FEATURE_REQUIRES_XML_DTD requested feature requires XML_DTD support in Expat
CANT_CHANGE_FEATURE_ONCE_PARSING cannot change setting once parsing has begun
UNBOUND_PREFIX unbound prefix
UNDECLARING_PREFIX must not undeclare prefix
INCOMPLETE_PE incomplete markup in parameter entity
XML_DECL XML declaration not well-formed
TEXT_DECL text declaration not well-formed
PUBLICID illegal character(s) in public id
SUSPENDED parser suspended
NOT_SUSPENDED parser not suspended
ABORTED parsing aborted
FINISHED parsing finished
SUSPEND_PE cannot suspend in external parameter entity
RESERVED_PREFIX_XML reserved prefix (xml) must not be undeclared or bound to another namespace name
RESERVED_PREFIX_XMLNS reserved prefix (xmlns) must not be declared or undeclared
RESERVED_NAMESPACE_URI prefix must not be bound to one of the reserved namespace names
INVALID_ARGUMENT invalid argument
NO_BUFFER a successful prior call to function XML_GetBuffer is required
AMPLIFICATION_LIMIT_BREACH limit on input amplification factor (from DTD and entities) breached
NOT_STARTED parser not started
"""
ERRORS = {
    name: (code, message)
    for code, (name, message) in enumerate((row.split(" ", 1) for row in _ERRORS.splitlines()), 1)
}


class ExpatError(Exception):
    __module__ = "xml.parsers.expat"
    code: int
    lineno: int
    offset: int


class Malformed(Exception):
    """Becomes an ExpatError. Its place is `distance` characters into the current token."""

    def __init__(self, name: str, distance: int = 0) -> None:
        self.code, self.message = ERRORS[name]
        self.distance = distance


NAME = r"(?:[^\W\d]|:)[\w.:\-\xb7\u0300-\u036f]*+"
LITERAL = r"""(?:"[^"]*+"|'[^']*+')"""
_ATTRIBUTES = rf"""(?:\s++{NAME}\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'))*+"""
_UNFINISHED_ATTRIBUTE = rf"""\s++{NAME}\s*+(?:=\s*+(?:"[^"<]*+|'[^'<]*+)?)?"""
EXTERNAL_ID = rf"(?:SYSTEM|PUBLIC\s+({LITERAL}))(?:\s+({LITERAL}))?"

# The last group that matches names the kind of token.
TOKEN = re.compile(
    rf"""(?P<text>[^<&\n]++|\n)
    |</(?P<end>{NAME})\s*+>
    |<(?P<tag>{NAME})(?P<attributes>{_ATTRIBUTES})\s*+(?P<start>/?)>
    |&(?P<reference>{NAME}|\#[0-9]+|\#x[0-9a-fA-F]+);
    |<!--(?P<comment>(?:[^-]++|-(?!-))*+)-->
    |<!\[CDATA\[(?P<cdata>.*?)\]\]>
    |<\?(?P<target>{NAME})(?:\s++|(?=\?>))(?P<instruction>.*?)\?>""",
    re.VERBOSE | re.DOTALL,
)
# As much as could still become a token.
TOKEN_START = re.compile(
    rf"""&(?:{NAME}|\#x[0-9a-fA-F]*|\#[0-9]*)?
    |</(?:{NAME}\s*+)?
    |<{NAME}{_ATTRIBUTES}(?:{_UNFINISHED_ATTRIBUTE}|\s*+/?)
    |<!--(?:[^-]++|-(?!-))*+(?:--)?
    |<!\[CDATA\[.*|<!(?:-|\[?[A-Z]*)
    |<\?(?:{NAME}(?:\s.*|\?)?)?
    |<""",
    re.VERBOSE | re.DOTALL,
)
ATTRIBUTE = re.compile(rf"({NAME})\s*=\s*({LITERAL})")
REFERENCE = re.compile(rf"&(?:({NAME}|#[0-9]+|#x[0-9a-fA-F]+);)?")
STRAY_AMPERSAND = re.compile(rf"&(?:{NAME}|#\w*+)?+(?!;)")
FORBIDDEN = re.compile("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
XML_DECLARATION = re.compile(
    r"""version\s*=\s*(["'])(?P<version>[\w.-]*)\1
    (?:\s+encoding\s*=\s*(["'])(?P<encoding>[A-Za-z][\w.-]*)\3)?
    (?:\s+standalone\s*=\s*(["'])(?P<standalone>yes|no)\5)?\s*""",
    re.VERBOSE,
)
PREDEFINED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}


def character(reference: str) -> str:
    """What `#65` or `#x41` stands for."""
    digits = reference.lstrip("#x0")[:9] or "0"
    number = int(digits, 16 if reference[1] == "x" else 10)
    if number > 0x10FFFF or FORBIDDEN.match(chr(number)):
        raise Malformed("BAD_CHAR_REF")
    return chr(number)
