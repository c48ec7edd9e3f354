"""Where `encodings` looks for the Japanese codecs."""

from _code_pages import getcodec as getcodec
