"""Exercises on prefix codes, entropy and cross-entropy."""

from collections.abc import Callable, Mapping
from itertools import permutations
from typing import Any

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake
from course_lib.inputs import Array

Code = Mapping[str, str]
Weights = Mapping[str, float]


def _total_length(weights: Weights, code: Code) -> float:
    return sum(weight * len(code[symbol]) for symbol, weight in weights.items())


average_length = Exercise(
    "average_length",
    lambda probabilities, code: _total_length(probabilities, code),
    lambda: [
        ({"a": 0.5, "b": 0.25, "c": 0.25}, {"a": "0", "b": "10", "c": "11"}),
        ({"sun": 0.7, "rain": 0.2, "snow": 0.1}, {"snow": "00", "rain": "01", "sun": "1"}),
        ({"w": 0.1, "x": 0.0, "y": 0.3, "z": 0.6}, {"w": "1", "x": "01", "y": "001", "z": "000"}),
        ({"e": 1 / 7, "th": 4 / 7, "a": 2 / 7}, {"a": "1", "e": "00", "th": "01011"}),
    ],
    hints=[
        "A symbol costs `len` of its codeword each time that it occurs. How often does it occur?",
        "Go through the keys of `probabilities`, and look each one up in both dictionaries.",
    ],
    mistakes=[
        Mistake(
            "You give every codeword the same weight. Weight each by its symbol's probability.",
            lambda p, code: np.mean([len(word) for word in code.values()]),
        ),
        Mistake(
            "You divide by the number of symbols. The probabilities already sum to 1, so the "
            "weighted sum is the average.",
            lambda p, code: _total_length(p, code) / len(p),
        ),
        Mistake(
            "You pair the two dictionaries by position, but their keys may be in different "
            "orders. Look each symbol up in both.",
            lambda p, code: sum(a * len(word) for a, word in zip(p.values(), code.values())),
        ),
        Mistake(
            "The lengths are those of the symbols' names. It is the codeword, `code[symbol]`, that "
            "is sent.",
            lambda p, code: sum(p[symbol] * len(symbol) for symbol in code),
        ),
    ],
)


def _read_without_clearing(bits: str, code: Code) -> list[str]:
    return [symbol for symbol, word in code.items() if bits.startswith(word)]


def _read_in_blocks(bits: str, code: Code) -> list[str]:
    width = max(map(len, code.values()))
    blocks = [bits[i : i + width] for i in range(0, len(bits), width)]
    return [symbol for block in blocks for symbol, word in code.items() if word == block]


read_message = Exercise(
    "read_message",
    lambda bits, code: cl.decode(bits, code),
    lambda: [
        ("0100", {"a": "0", "b": "10", "c": "11"}),
        ("1101100", {"a": "0", "b": "10", "c": "11"}),
        ("011100011", {"sun": "1", "rain": "01", "snow": "00"}),
        ("1001110100010", {"d": "00", "e": "010", "f": "011", "g": "10", "h": "11"}),
        ("", {"a": "0", "b": "1"}),
        ("000010000011100001", {"E": "1", "e": "01", " ": "00001", "th": "00000"}),
        ("1111110", {"yes": "1", "no": "0"}),
    ],
    hints=[
        "You need to look things up backwards, so first make a dictionary from codeword to symbol.",
        "Keep a string of the bits that you have read since the last symbol. After adding a bit, "
        "ask whether it is now a codeword. If it is, what two things must happen?",
    ],
    mistakes=[
        Mistake(
            "Only the first symbol is found. After each codeword, start afresh from the next bit, "
            "and carry on to the end.",
            _read_without_clearing,
        ),
        Mistake(
            "The last symbol is missing. Its codeword is complete only once the very last bit has "
            "been read, so check what happens then.",
            lambda bits, code: cl.decode(bits, code)[:-1],
        ),
        Mistake(
            "You cut the bits in the right places, but return the codewords. Return the symbols "
            "that they stand for.",
            lambda bits, code: [code[symbol] for symbol in cl.decode(bits, code)],
        ),
        Mistake(
            "The symbols are right, but joined into one string. Return a list, since a symbol "
            "need not be one character.",
            lambda bits, code: "".join(cl.decode(bits, code)),
        ),
        Mistake(
            "That is what blocks of equal size would spell. Codewords differ in length, so read "
            "one bit at a time.",
            _read_in_blocks,
        ),
        Mistake(
            "No symbol is ever found. The keys of `code` are the symbols, and the codewords are "
            "its values.",
            lambda bits, code: [],
        ),
    ],
    forbidden=[cl.decode],
)


def _entropy(counts: Array) -> float:
    return cl.entropy(counts / counts.sum())


entropy_of_counts = Exercise(
    "entropy_of_counts",
    _entropy,
    lambda: [
        (np.array([3.0, 1.0]),),
        (np.array([2.0, 1.0, 1.0]),),
        (np.array([5.0, 0.0, 5.0]),),
        (np.array([0.0, 7.0]),),
        (np.array([134.0, 81.0, 80.0, 68.0, 34.0, 22.0, 0.0]),),
        (np.array([0, 2, 1, 0, 2, 4]),),
        (np.array([9999, 1]),),
        (np.array([6]),),
    ],
    atol=1e-7,
    hints=[
        "The formula wants probabilities. What must you divide the counts by?",
        "NumPy makes `0 * np.log2(0)` into `nan`. An outcome that never happens adds nothing, so "
        "leave it out before taking logarithms: a mask such as `counts > 0` picks the others.",
    ],
    mistakes=[
        Mistake(
            "A count of 0 gives 0 × (−∞), which is `nan`. Leave out the outcomes that never occur.",
            lambda n: -np.sum(n / n.sum() * np.log2(n / n.sum())),
        ),
        Mistake(
            "That is the entropy in nats. For bits, use `np.log2`.",
            lambda n: _entropy(n) * np.log(2),
        ),
        Mistake(
            "The logarithm of a probability is negative, so the sum needs a minus sign in front.",
            lambda n: -_entropy(n),
        ),
        Mistake(
            "You put the counts into the formula. Divide them by their total first.",
            lambda n: -np.sum(n[n > 0] * np.log2(n[n > 0])),
        ),
        Mistake(
            "You give every surprisal the same weight. Weight each by how often it happens.",
            lambda n: -np.mean(np.log2(n[n > 0] / n.sum())),
        ),
    ],
    forbidden=[cl.entropy, cl.cross_entropy],
)


def _qualities(code: Code, weights: Weights) -> dict[str, Any]:
    """What makes a code right. Which symbol gets which bits is left free."""
    words = [code[symbol] for symbol in weights if symbol in code]
    return {
        "a codeword for each symbol": set(code) == set(weights),
        "only 0s and 1s": set("".join(words)) <= {"0", "1"},
        "prefix-free": not any(a.startswith(b) for a, b in permutations(words, 2)),
        "average length": _total_length(weights, code) / sum(weights.values()),
    }


def _merged(
    weights: Weights, arrange: Callable[..., Any], join: Callable[..., float]
) -> dict[str, str]:
    """Merge the first two groups in the order that `arrange` gives, until one is left."""
    code = dict.fromkeys(weights, "")
    groups = [(weight, [symbol]) for symbol, weight in weights.items()]
    while len(groups) > 1:
        first, second, *groups = arrange(groups)
        for bit, (_, symbols) in zip("01", (first, second)):
            code.update({symbol: bit + code[symbol] for symbol in symbols})
        groups.append((join(first[0], second[0]), first[1] + second[1]))
    return code


shortest_code = Exercise(
    "shortest_code",
    lambda weights: cl.huffman_code(weights),
    lambda: [
        ({"a": 0.6, "b": 0.3, "c": 0.1},),
        ({"a": 1, "b": 1},),
        ({"a": 4, "b": 5, "c": 6, "d": 8},),
        ({"sun": 16, "rain": 8, "fog": 7, "snow": 6, "hail": 4},),
        ({"a": 40, "b": 1, "c": 19, "d": 2, "e": 9, "f": 4, "g": 23},),
        ({"a": 10, "b": 11, "c": 12, "d": 13, "e": 14, "f": 30},),
        ({"t": 9, "h": 6, "e": 14, "th": 4, "he": 3},),
        ({"a": 0.004, "b": 0.99, "c": 0.003, "d": 0.001, "e": 0.002},),
        ({"a": 0.19, "b": 0.17, "c": 0.4, "d": 0.11, "e": 0.13},),
        (dict.fromkeys("abcdef", 2),),
        (dict(zip("abcdefghijk", [3, 17, 1, 8, 8, 30, 2, 12, 5, 21, 1])),),
    ],
    hints=[
        "Keep a list of groups, each a pair of a weight and a list of symbols, and a dictionary in "
        "which every symbol starts with the empty codeword.",
        "In each round, sort the groups by weight and take two off the light end. Every symbol in "
        "them gains one bit. Then put one new group back.",
        "The tree grows from the leaves to the root, but a codeword is read from the root. So "
        "which end of the codeword does each new bit go on?",
    ],
    mistakes=[
        Mistake(
            "The lengths are right, but the codewords are backwards, so some begin others. Later "
            "merges are nearer the root: put each new bit in front.",
            lambda w: {symbol: word[::-1] for symbol, word in cl.huffman_code(w).items()},
        ),
        Mistake(
            "The code is as long as if the two heaviest groups were merged each time. Each merge "
            "costs its symbols a bit, so merge the two lightest.",
            lambda w: _merged(w, lambda groups: sorted(groups, reverse=True), lambda a, b: a + b),
        ),
        Mistake(
            "The code is as long as if the groups were sorted only once. A merged group can be "
            "lighter than others, so find the two lightest again in every round.",
            lambda w: _merged(dict(sorted(w.items(), key=lambda item: item[1])), list, max),
        ),
        Mistake(
            "The codewords have lengths 1, 2, 3 and so on, whatever the weights. A merged group "
            "weighs the sum of its two parts, and must go back among the others by that weight.",
            lambda w: _merged(w, sorted, max),
        ),
    ],
    view=_qualities,
    forbidden=[cl.huffman_code],
)


def _counts(text: str, alphabet: str) -> Array:
    return np.array([text.count(symbol) for symbol in alphabet], dtype=float)


def _cost(message: str, sample: str, alphabet: str, extra: float = 1) -> float:
    seen, sent = _counts(sample, alphabet) + extra, _counts(message, alphabet)
    return len(message) * cl.cross_entropy(sent / sent.sum(), seen / seen.sum())


message_cost = Exercise(
    "message_cost",
    lambda message, sample, alphabet: _cost(message, sample, alphabet),
    lambda: [
        ("ab", "aa", "ab"),
        ("cab", "aaabb", "abc"),
        ("abba", "aaab", "abcd"),
        ("a tea set", "eat at ten", " aenstz"),
        (" Aa b ", "bA Ab ", "ba AB"),
        ("cc", "b", "abc"),
    ],
    hints=[
        "First make $Q$, with an entry for every character of `alphabet`. A string's `count` "
        "method does the counting.",
        "Having added 1 to each count, what do the counts now add up to? $Q$ must sum to 1.",
        "Then go through `message`, and add up the surprisal under $Q$ of each character.",
    ],
    mistakes=[
        Mistake(
            "A character that the sample lacks gets probability 0, and costs infinitely many bits. "
            "Add 1 to every count.",
            lambda m, s, a: _cost(m, s, a, extra=0),
        ),
        Mistake(
            "Each count is raised by 1 but divided by the old total, so Q sums to more than 1. The "
            "total has grown by the size of the alphabet.",
            lambda m, s, a: _cost(m, s, a) + len(m) * np.log2(len(s) / (len(s) + len(a))),
        ),
        Mistake(
            "That is the cost of a character, on average. The task asks for the total.",
            lambda m, s, a: _cost(m, s, a) / len(m),
        ),
        Mistake(
            "You learn Q from the message, which the receiver has not seen. Count the sample.",
            lambda m, s, a: _cost(m, m, a),
        ),
        Mistake(
            "That is the cost in nats. For bits, use `np.log2`.",
            lambda m, s, a: _cost(m, s, a) * np.log(2),
        ),
        Mistake(
            "A character is paid for once, however often it occurs. Every occurrence has to be "
            "sent.",
            lambda m, s, a: _cost("".join(set(m)), s, a),
        ),
    ],
    forbidden=[cl.cross_entropy],
)

EXERCISES = [average_length, read_message, entropy_of_counts, shortest_code, message_cost]
