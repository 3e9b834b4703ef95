"""Timing a piece of work beside its peer, in one run, so that the ratio means something."""

import time
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    """One line of the report. Times are in seconds; work with no peer has only its own."""

    work: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    note: str = ""

    def __str__(self):
        theirs = "" if self.theirs is None else duration(self.theirs)
        ratio = "" if self.theirs is None else f"{self.theirs / self.ours:.3g}×"
        cells = [self.work, duration(self.ours), self.peer, theirs, ratio, self.note]
        return "| " + " | ".join(cells) + " |"


HEADER = "| Work | Ours | Peer | Peer's time | Speed-up | Note |\n|---|---|---|---|---|---|"


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def race(*contenders, budget=2.0, least=3):
    """Each contender's median time. They take turns, so a busy machine slows them alike."""
    times = [[] for _ in contenders]
    deadline = time.perf_counter() + budget
    while len(times[0]) < least or (time.perf_counter() < deadline and len(times[0]) < 200):
        for record, contender in zip(times, contenders):
            began = time.perf_counter()
            contender()
            record.append(time.perf_counter() - began)
    return [median(record) for record in times]
