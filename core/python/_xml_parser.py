"""A streaming XML parser with Expat's handlers. It never reads another file."""

import codecs
import re

from _xml_doctype import PIECE, WHOLE, Doctype
from _xml_syntax import (
    ATTRIBUTE,
    FORBIDDEN,
    PREDEFINED,
    STRAY_AMPERSAND,
    TOKEN,
    TOKEN_START,
    XML_DECLARATION,
    ExpatError,
    Malformed,
    character,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Buffer, Callable
    from typing import Any

    type Handler = Callable[..., Any] | None

_HANDLERS = """AttlistDecl CharacterData Comment Default ElementDecl EndCdataSection EndDoctypeDecl
    EndElement EndNamespaceDecl EntityDecl ExternalEntityRef NotStandalone NotationDecl
    ProcessingInstruction SkippedEntity StartCdataSection StartDoctypeDecl StartElement
    StartNamespaceDecl UnparsedEntityDecl XmlDecl"""
_XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"
_READ_SIZE = 1 << 16


def _sniff(start: bytes, is_final: bool) -> str | None:
    """The encoding of a document, or None if more of it is needed."""
    if start.startswith((b"\xff\xfe", b"<\0")):
        return "utf-16-le"
    if start.startswith((b"\xfe\xff", b"\0<")):
        return "utf-16-be"
    if not is_final and b">" not in start:
        return None
    declared = re.match(rb"""<\?xml\s[^>]*?encoding\s*=\s*["']([A-Za-z][\w.-]*)""", start)
    return declared[1].decode() if declared else "utf-8"


def _mark_undecodable(error: UnicodeError) -> tuple[str, int]:
    """XML forbids this character, so the error is reported where it stands."""
    return "\uffff", getattr(error, "end", 0)


codecs.register_error("pyexpat", _mark_undecodable)


class XMLParser:
    """Calls its handlers for each part of the XML that it is given."""

    CharacterDataHandler: Handler
    DefaultHandler: Handler
    DefaultHandlerExpand: Handler = None
    buffer_text = ordered_attributes = specified_attributes = namespace_prefixes = False
    buffer_size, buffer_used = 8192, 0
    ErrorCode = 0

    def __init__(self, encoding: str | None, separator: str | None) -> None:
        self._encoding, self._separator = encoding, separator
        self._decoder: codecs.IncrementalDecoder | None = None
        self._undecoded = b""
        self._after_return = False
        # The input that is left, where its current token starts, and how far lines are counted.
        self._text, self._at, self._counted = "", 0, 0
        self._line, self._column, self._byte = 1, 0, 0
        self._pending: list[str] = []
        # Each open element's name as written and as reported, its own prefixes, and all in scope.
        self._open: list[tuple[str, str, list[str | None], dict[str | None, str]]] = []
        self._doctype = Doctype()
        self._has_begun = self._has_root = self._is_standalone = self._defers = False
        self._failure: Malformed | None = None
        self._base: str | None = None

    def Parse(self, data: str | Buffer, isfinal: bool = False, /) -> int:
        """Parses more of the document. isfinal says that this is the last of it."""
        try:
            if self._failure:
                raise self._failure
            self._feed(self._decode(data, isfinal), isfinal)
        except Malformed as failure:
            if failure is not self._failure:
                self._at += failure.distance
            self._failure = failure
        else:
            self._flush()
            self._failure = Malformed("FINISHED") if isfinal else None
            return 1
        line, column, _ = self._place()
        error = ExpatError(f"{self._failure.message}: line {line}, column {column}")
        self.ErrorCode = error.code = self._failure.code
        error.lineno, error.offset = line, column
        raise error

    def ParseFile(self, file: Any, /) -> int:
        """Parses all that a binary file holds."""
        if not hasattr(file, "read"):
            raise TypeError("argument must have 'read' attribute")
        while True:
            data = file.read(_READ_SIZE)
            if not isinstance(data, (bytes, bytearray)):
                kind = type(data).__name__
                raise TypeError(f"read() did not return a bytes object (type={kind})")
            self.Parse(data, not data)
            if not data:
                return 1

    def SetBase(self, base: str, /) -> None:
        self._base = base

    def GetBase(self) -> str | None:
        return self._base

    def GetInputContext(self) -> bytes:
        return self._text[self._at :].encode(errors="replace")

    def SetParamEntityParsing(self, flag: int, /) -> int:
        """Returns whether the setting holds: parameter entities are never read."""
        return int(not flag)

    def SetReparseDeferralEnabled(self, flag: bool, /) -> None:
        """Only records the setting: each token is reported as soon as it is whole."""
        self._defers = bool(flag)

    def GetReparseDeferralEnabled(self) -> bool:
        return self._defers

    def _place(self) -> tuple[int, int, int]:
        passed, self._counted = self._text[self._counted : self._at], self._at
        self._line += passed.count("\n")
        _, newline, rest = passed.rpartition("\n")
        self._column = len(rest) + (0 if newline else self._column)
        self._byte += len(passed.encode(errors="replace"))
        return self._line, self._column, self._byte

    CurrentLineNumber = ErrorLineNumber = property(lambda self: self._place()[0])
    CurrentColumnNumber = ErrorColumnNumber = property(lambda self: self._place()[1])
    CurrentByteIndex = ErrorByteIndex = property(lambda self: self._place()[2])

    def _decode(self, data: str | Buffer, is_final: bool) -> str:
        if isinstance(data, str):
            self._encoding, data = "utf-8", data.encode()
        self._undecoded += memoryview(data)
        if self._decoder is None:
            encoding = self._encoding or _sniff(self._undecoded, is_final)
            if encoding is None:
                return ""
            # This refuses a codec that is not for text.
            b"\0".decode(encoding, "replace")
            self._decoder = codecs.getincrementaldecoder(encoding)("pyexpat")
        text, self._undecoded = self._decoder.decode(self._undecoded, is_final), b""
        if text:
            rest = text.removeprefix("\n") if self._after_return else text
            self._after_return = text[-1] == "\r"
            text = rest.replace("\r\n", "\n").replace("\r", "\n")
        return text if self._has_begun or self._text else text.removeprefix("\ufeff")

    def _feed(self, more: str, is_final: bool) -> None:
        self._place()
        forbidden = FORBIDDEN.search(more)
        text = self._text[self._at :] + (more[: forbidden.start()] if forbidden else more)
        self._text, self._at, self._counted = text, 0, 0
        match = TOKEN.match
        while self._at < len(text):
            if token := match(text, self._at):
                self._handle(token)
            elif not (token := self._read_doctype()):
                break
            self._has_begun = True
            self._at = token.end()
        left = len(text) - self._at
        if forbidden:
            raise Malformed("INVALID_TOKEN", left)
        if is_final and text.startswith("<![CDATA[", self._at):
            raise Malformed("UNCLOSED_CDATA_SECTION", left)
        if is_final and left:
            raise Malformed("UNCLOSED_TOKEN")
        if is_final and (self._open or not self._has_root):
            raise Malformed("NO_ELEMENTS")

    def _read_doctype(self) -> re.Match[str] | None:
        """For what is no other token. Gives None if more input could make it one."""
        text, at = self._text, self._at
        if self._has_root or not text.startswith("<!DOCTYPE", at):
            start = TOKEN_START.match(text, at)
            if start and start.end() == len(text):
                return None
            raise Malformed("INVALID_TOKEN", len(start[0]) if start else 0)
        if whole := re.compile(WHOLE).match(text, at):
            has_handler = getattr(self, "StartDoctypeDeclHandler", None)
            if not has_handler:
                for piece in re.findall(PIECE, whole[0]):
                    self._default(piece)
            for handler, *arguments in self._doctype.events(whole, self._base):
                self._report(handler, "", *arguments)
                if has_handler and handler == "StartDoctypeDeclHandler":
                    # This is how minidom gets the text of the declarations.
                    self._default(whole["subset"])
        return whole

    def _flush(self) -> None:
        if self._pending:
            text, self._pending, self.buffer_used = "".join(self._pending), [], 0
            if self.CharacterDataHandler:
                self.CharacterDataHandler(text)

    def _default(self, source: str) -> None:
        if source and (handler := self.DefaultHandlerExpand or self.DefaultHandler):
            self._flush()
            handler(source)

    def _report(self, name: str, source: str, *arguments: object) -> Any:
        """Without that handler, the default one gets the source."""
        if not (handler := getattr(self, name)):
            return self._default(source)
        self._flush()
        return handler(*arguments)

    def _characters(self, text: str, source: str) -> None:
        if not self.CharacterDataHandler:
            self._default(source)
        elif self.buffer_text:
            if self.buffer_used + len(text) > self.buffer_size:
                self._flush()
            self._pending.append(text)
            self.buffer_used += len(text)
        else:
            self._report("CharacterDataHandler", source, text)

    def _handle(self, token: re.Match[str]) -> None:
        kind, source = token.lastgroup, token[0]
        if kind == "comment":
            self._report("CommentHandler", source, token[kind])
        elif kind == "instruction":
            self._instruction(token["target"], token[kind], source)
        elif not self._open and (self._has_root or kind != "start"):
            self._outside_root(source)
        elif kind == "text":
            if "]]>" in source:
                raise Malformed("INVALID_TOKEN", source.index("]]>") + 2)
            self._characters(source, source)
        elif kind == "start":
            self._start(token)
            if token[kind]:
                self._end("")
        elif kind == "end":
            if token[kind] != self._open[-1][0]:
                raise Malformed("TAG_MISMATCH", 2)
            self._end(source)
        elif kind == "reference":
            self._reference(token[kind], source)
        else:
            self._report("StartCdataSectionHandler", "<![CDATA[")
            for line in re.findall(".+|\n", token["cdata"]):
                self._characters(line, line)
            self._report("EndCdataSectionHandler", "]]>")

    def _outside_root(self, source: str) -> None:
        rest = source.lstrip(" \t\n")
        if not rest:
            return self._default(source)
        spaces = len(source) - len(rest)
        word = re.match(r"[\w.:-]*", rest)
        length = word.end() if word else 0
        if rest.startswith("</"):
            raise Malformed("INVALID_TOKEN", 1)
        if rest[0] != "<" and rest[length : length + 1] not in " \t>),[|%":
            raise Malformed("INVALID_TOKEN", spaces + length)
        raise Malformed("JUNK_AFTER_DOC_ELEMENT" if self._has_root else "SYNTAX", spaces)

    def _instruction(self, target: str, data: str, source: str) -> None:
        if target.lower() != "xml":
            return self._report("ProcessingInstructionHandler", source, target, data)
        if target != "xml":
            raise Malformed("INVALID_TOKEN", len("<?xml"))
        if self._has_begun:
            is_after = self._has_root and not self._open
            raise Malformed("JUNK_AFTER_DOC_ELEMENT" if is_after else "MISPLACED_XML_PI")
        if not (found := XML_DECLARATION.fullmatch(data)):
            raise Malformed("XML_DECL", len(source) - len(data) - len("?>"))
        standalone = {"yes": 1, "no": 0}.get(found["standalone"], -1)
        self._is_standalone = standalone == 1
        self._report("XmlDeclHandler", source, found["version"], found["encoding"], standalone)

    def _reference(self, name: str, source: str) -> None:
        doctype = self._doctype
        if name[0] == "#" or name in PREDEFINED:
            self._characters(PREDEFINED.get(name) or character(name), source)
        elif name in doctype.external:
            identifiers = doctype.external[name]
            if self._report("ExternalEntityRefHandler", source, name, self._base, *identifiers) == 0:
                raise Malformed("EXTERNAL_ENTITY_HANDLING")
        elif name in doctype.entities and not self.DefaultHandler:
            text, at, depth = doctype.open_entity(name), 0, len(self._open)
            while token := TOKEN.match(text, at):
                if token.lastgroup == "end" and len(self._open) == depth:
                    break
                self._handle(token)
                at = token.end()
            if at < len(text) or len(self._open) != depth:
                raise Malformed("ASYNC_ENTITY")
            doctype.open_entities.pop()
        elif name in doctype.entities or (doctype.is_partial and not self._is_standalone):
            self._report("SkippedEntityHandler", source, name, 0)
        else:
            raise Malformed("UNDEFINED_ENTITY")

    def _attributes(self, token: re.Match[str]) -> dict[str, str]:
        attributes: dict[str, str] = {}
        if token["attributes"]:
            for found in ATTRIBUTE.finditer(token.string, *token.span("attributes")):
                if found[1] in attributes:
                    raise Malformed("DUPLICATE_ATTRIBUTE", found.start() - token.start())
                if stray := STRAY_AMPERSAND.search(token.string, *found.span(2)):
                    raise Malformed("INVALID_TOKEN", stray.end() - token.start())
                attributes[found[1]] = self._doctype.attribute_value(found[2][1:-1])
        for name, (kind, default) in self._doctype.attributes.get(token["tag"], {}).items():
            if name in attributes and kind != "CDATA":
                attributes[name] = " ".join(filter(None, attributes[name].split(" ")))
            elif default is not None and not self.specified_attributes:
                attributes.setdefault(name, default)
        return attributes

    def _resolve(self, name: str, scope: dict[str | None, str], default: str | None) -> str:
        prefix, colon, local = name.rpartition(":")
        if colon and not scope.get(prefix):
            raise Malformed("UNBOUND_PREFIX")
        if not (uri := scope[prefix] if colon else default):
            return name
        parts = (uri, local, prefix) if colon and self.namespace_prefixes else (uri, local)
        return (self._separator or "").join(parts)

    def _start(self, token: re.Match[str]) -> None:
        self._has_root = True
        name, attributes = token["tag"], self._attributes(token)
        scope: dict[str | None, str] = self._open[-1][3] if self._open else {"xml": _XML_NAMESPACE}
        prefixes: list[str | None] = []
        if self._separator is not None:
            for key in [key for key in attributes if key.partition(":")[0] == "xmlns"]:
                prefix, uri = key[len("xmlns:") :] or None, attributes.pop(key)
                if prefix and not uri:
                    raise Malformed("UNDECLARING_PREFIX")
                scope = {**scope, prefix: uri}
                prefixes.append(prefix)
                self._report("StartNamespaceDeclHandler", "", prefix, uri or None)
            name, count = self._resolve(name, scope, scope.get(None)), len(attributes)
            attributes = {self._resolve(key, scope, None): it for key, it in attributes.items()}
            if len(attributes) < count:
                raise Malformed("DUPLICATE_ATTRIBUTE")
        self._open.append((token["tag"], name, prefixes, scope))
        given = list(sum(attributes.items(), ())) if self.ordered_attributes else attributes
        self._report("StartElementHandler", token[0], name, given)

    def _end(self, source: str) -> None:
        _, name, prefixes, _ = self._open.pop()
        self._report("EndElementHandler", source, name)
        for prefix in reversed(prefixes):
            self._report("EndNamespaceDeclHandler", "", prefix)


for _name in _HANDLERS.split():
    setattr(XMLParser, f"{_name}Handler", None)
XMLParser.__module__ = "pyexpat"
XMLParser.__name__ = XMLParser.__qualname__ = "xmlparser"
