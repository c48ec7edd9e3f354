"""A document's type declaration: the entities and default attributes that it declares."""

import re

from _xml_syntax import (
    EXTERNAL_ID,
    LITERAL,
    NAME,
    PREDEFINED,
    REFERENCE,
    TOKEN,
    Malformed,
    character,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    type Model = tuple[int, int, str | None, tuple[Model, ...]]

# These are compiled only for a document that has a declaration.
_MARKUP = rf"""(?:[^"'<>\[]++|{LITERAL})*+"""
_SUBSET_ITEM = rf"\s++|%{NAME};|<!--.*?-->|<\?.*?\?>|<![A-Z]{_MARKUP}>"
WHOLE = rf"(?s)<!DOCTYPE(?P<head>{_MARKUP})(?:\[(?P<subset>(?:{_SUBSET_ITEM})*+)\]\s*+)?>"
PIECE = rf"""(?s)<!--.*?-->|<\?.*?\?>|\s+|{LITERAL}|[\[\]>]|[^\s"'\[\]>]+"""
_HEAD = rf"\s+({NAME})(?:\s+{EXTERNAL_ID})?\s*"
_ENTITY = rf"<!ENTITY\s+(%\s+)?({NAME})\s+(?:({LITERAL})|{EXTERNAL_ID}(?:\s+NDATA\s+({NAME}))?)\s*>"
_DEFINITION = (
    rf"\s+({NAME})\s+((?:NOTATION\s+)?\([^)]*\)|[A-Z]+)\s+"
    rf"(?:(#REQUIRED)|#IMPLIED|(#FIXED\s+)?({LITERAL}))"
)
_EMPTY, _ANY, _MIXED, _NAME, _CHOICE, _SEQUENCE = range(1, 7)
_QUANTIFIERS = {"?": 1, "*": 2, "+": 3}
_MOST_EXPANDED = 8 << 20
_SPACES = str.maketrans("\t\n\r", "   ")


def _unquote(literal: str | None) -> str | None:
    return literal and literal[1:-1]


def _match(pattern: str, text: str) -> tuple[Any, ...]:
    if found := re.fullmatch(pattern, text):
        return found.groups()
    raise Malformed("SYNTAX")


def _content_model(words: list[str]) -> Model:
    """Takes one particle from the end of the reversed words."""
    word, kind = words.pop(), _SEQUENCE
    children: list[Model] = []
    if word != "(":
        kind = {"EMPTY": _EMPTY, "ANY": _ANY}.get(word, _NAME)
    while word == "(" and (following := words[-1]) != ")":
        if following == "#PCDATA":
            kind = _MIXED
        elif following == "|" and kind != _MIXED:
            kind = _CHOICE
        if following in ("#PCDATA", "|", ","):
            words.pop()
        else:
            children.append(_content_model(words))
    if word == "(":
        words.pop()
    quantifier = _QUANTIFIERS[words.pop()] if words and words[-1] in _QUANTIFIERS else 0
    return kind, quantifier, word if kind == _NAME else None, tuple(children)


class Doctype:
    def __init__(self) -> None:
        self.entities: dict[str, str] = {}
        self.external: dict[str, tuple[str | None, str | None]] = {}
        # For each element, each declared attribute's type and default.
        self.attributes: dict[str, dict[str, tuple[str, str | None]]] = {}
        # Part of it is in another file, which may declare any entity.
        self.is_partial = False
        self.open_entities: list[str] = []
        self._expanded = 0

    def events(self, whole: re.Match[str], base: str | None) -> Iterator[tuple[Any, ...]]:
        """Reads the declaration. Each event is a handler's name and its arguments."""
        name, public, system = _match(_HEAD, whole["head"])
        self.is_partial |= system is not None
        has_subset = int(whole["subset"] is not None)
        yield "StartDoctypeDeclHandler", name, _unquote(system), _unquote(public), has_subset
        for item in re.findall(f"(?s){_SUBSET_ITEM}", whole["subset"] or ""):
            if item.startswith("<!ENTITY"):
                yield from self._entity(item, base)
            elif item.startswith("<!ATTLIST"):
                yield from self._attribute_list(item)
            elif item.startswith("<!ELEMENT"):
                name, model = _match(rf"<!ELEMENT\s+({NAME})\s+([^>]+)>", item)
                words = re.findall(rf"#?{NAME}|\S", model)[::-1]
                try:
                    model = _content_model(words)
                except IndexError:
                    raise Malformed("SYNTAX") from None
                yield "ElementDeclHandler", name, model
            elif item.startswith("<!NOTATION"):
                name, public, system = _match(rf"<!NOTATION\s+({NAME})\s+{EXTERNAL_ID}\s*>", item)
                yield "NotationDeclHandler", name, base, _unquote(system), _unquote(public)
            elif item.startswith("%"):
                self.is_partial = True
            elif not (token := TOKEN.match(item)):
                raise Malformed("SYNTAX")
            elif token.lastgroup == "comment":
                yield "CommentHandler", token["comment"]
            elif token.lastgroup == "instruction":
                yield "ProcessingInstructionHandler", token["target"], token["instruction"]
        yield ("EndDoctypeDeclHandler",)

    def _entity(self, item: str, base: str | None) -> Iterator[tuple[Any, ...]]:
        is_parameter, name, value, public, system, notation = _match(_ENTITY, item)
        if name in self.entities or name in self.external or name in PREDEFINED:
            return
        public, system = _unquote(public), _unquote(system)
        if value is not None:
            value = re.sub("&(#[0-9]+|#x[0-9a-fA-F]+);", lambda it: character(it[1]), value[1:-1])
        if not is_parameter and value is not None:
            self.entities[name] = value
        elif not is_parameter:
            self.external[name] = system, public
        if notation:
            yield "UnparsedEntityDeclHandler", name, base, system, public, notation
        kind = int(bool(is_parameter))
        yield "EntityDeclHandler", name, kind, value, base, system, public, notation

    def _attribute_list(self, item: str) -> Iterator[tuple[Any, ...]]:
        element, rest = _match(rf"<!ATTLIST\s+({NAME})((?:{_DEFINITION})*)\s*>", item)[:2]
        for name, kind, required, fixed, literal in re.findall(_DEFINITION, rest):
            kind, default = "".join(kind.split()), None
            if literal:
                default = self.attribute_value(literal[1:-1])
            self.attributes.setdefault(element, {}).setdefault(name, (kind, default))
            yield "AttlistDeclHandler", element, name, kind, default, int(bool(required or fixed))

    def open_entity(self, name: str) -> str:
        """Gives the entity's text. The caller pops `open_entities` when it has read that."""
        if name in self.open_entities:
            raise Malformed("RECURSIVE_ENTITY_REF")
        self._expanded += len(self.entities[name]) + 20
        if self._expanded > _MOST_EXPANDED:
            raise Malformed("AMPLIFICATION_LIMIT_BREACH")
        self.open_entities.append(name)
        return self.entities[name]

    def attribute_value(self, text: str) -> str:
        text = text.translate(_SPACES)
        return REFERENCE.sub(self._replace, text) if "&" in text else text

    def _replace(self, found: re.Match[str]) -> str:
        name = found[1]
        if name is None:
            raise Malformed("INVALID_TOKEN")
        if name[0] == "#":
            return character(name)
        if name in PREDEFINED:
            return PREDEFINED[name]
        if name in self.external:
            raise Malformed("ATTRIBUTE_EXTERNAL_ENTITY_REF")
        if name in self.entities:
            value = self.attribute_value(self.open_entity(name))
            self.open_entities.pop()
            return value
        if self.is_partial:
            return ""
        raise Malformed("UNDEFINED_ENTITY")
