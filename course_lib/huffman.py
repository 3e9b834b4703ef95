"""Huffman's code: the shortest, on average, that gives each symbol a codeword of its own."""

import heapq
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TypeVar

from .inputs import as_non_negative

Symbol = TypeVar("Symbol")


def huffman_code(weights: Mapping[Symbol, float]) -> dict[Symbol, str]:
    """From {symbol: count or probability} to {symbol: "0110"}. A lone symbol is coded "0".

    Merge the two lightest groups of symbols until one is left. Each merge puts a 0 in front of one
    group's codewords, and a 1 in front of the other's.
    """
    if not hasattr(weights, "items") or len(weights) == 0:
        raise ValueError(
            "weights must be a dictionary with a count or probability for each symbol."
        )
    # The middle entry settles ties, oldest group first, which keeps the longest codeword short.
    groups = [
        (as_non_negative(weight, f"The weight of {symbol!r}"), age, [symbol])
        for age, (symbol, weight) in enumerate(weights.items())
    ]
    code = {symbol: "" if len(groups) > 1 else "0" for _, _, [symbol] in groups}
    heapq.heapify(groups)
    for age in range(len(code), 2 * len(code) - 1):
        (light, _, zeros), (heavy, _, ones) = heapq.heappop(groups), heapq.heappop(groups)
        code.update({symbol: "0" + code[symbol] for symbol in zeros})
        code.update({symbol: "1" + code[symbol] for symbol in ones})
        heapq.heappush(groups, (light + heavy, age, zeros + ones))
    return code


def encode(message: Iterable[Symbol], code: Mapping[Symbol, str]) -> str:
    """The codewords of `message`, run together as one string of 0s and 1s."""
    try:
        return "".join([code[symbol] for symbol in message])
    except KeyError as symbol:
        raise ValueError(f"The message holds {symbol}, which has no codeword.") from None


def decode(bits: str, code: Mapping[Symbol, str]) -> list[Symbol]:
    """The list of symbols that `bits` spells. For text, `"".join(...)` makes a string of it."""
    for word, longer in pairwise(sorted(code.values())):
        if longer.startswith(word):
            raise ValueError(f"The code is not prefix-free: {longer!r} starts with {word!r}.")
    symbols = {word: symbol for symbol, word in code.items()}
    message, word, longest = [], "", max(map(len, symbols), default=0)
    for bit in bits:
        word += str(bit)
        if word in symbols:
            message.append(symbols[word])
            word = ""
        elif len(word) > longest:
            break
    if word:
        raise ValueError(f"After {len(message)} symbols comes {word!r}, which is not a codeword.")
    return message
