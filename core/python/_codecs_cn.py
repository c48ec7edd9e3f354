"""Where `encodings` looks for the Chinese codecs."""

from _code_pages import getcodec as getcodec
