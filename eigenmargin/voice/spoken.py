"""Written words to the words that a lecturer would say."""

import re
from collections.abc import Mapping


def sentences(line: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.?!])\s+", line.strip()) if each]


def spoken(sentence: str, pronunciations: Mapping[str, str]) -> str:
    return sentence
