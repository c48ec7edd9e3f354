"""Where `encodings` looks for the Taiwanese codecs."""

from _code_pages import getcodec as getcodec
