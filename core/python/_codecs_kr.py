"""Where `encodings` looks for the Korean codecs."""

from _code_pages import getcodec as getcodec
