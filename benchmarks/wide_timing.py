"""What a case of benchmarks/wide.py is, and how it is timed."""

import contextlib
import gc
import resource
import signal
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import psutil

DOORS = ("library", "client", "command", "browser")
MOST_TURNS, SECONDS_FOR_TURNS, SECONDS_FOR_A_PEER = 15, 0.15, 1.5
LEAST_TURNS, SECONDS_OF_A_LONG_TURN = 3, 1


class Peer(NamedTuple):
    """`ask` takes the question. `check` takes that, our answer and the peer's, and asserts that they agree."""

    name: str
    ask: Callable
    check: Callable = lambda question, ours, theirs: None
    clock: Callable[[], float] = time.process_time


@dataclass
class Case:
    """`question` takes the number of a turn, and each of `doors` takes what it gives. Only the latter is timed.

    `check` takes the name of a door, the question and what the door gave.
    """

    title: str
    input: str
    doors: dict[str, Callable]
    question: Callable = lambda turn: turn
    peers: Callable[[], list[Peer]] = list
    check: Callable = lambda door, question, answer: None
    goal: float | None = None
    turns: int = 1


class Waited(NamedTuple):
    """What a door gives if it has timed the wait itself."""

    seconds: float


class Time(NamedTuple):
    wait: float
    cpu: float


@dataclass
class Result:
    case: Case
    times: dict[str, Time] = field(default_factory=dict)
    peer: str = ""
    peer_seconds: float = 0
    peer_finished: bool = True

    @property
    def ratio(self):
        return self.peer_seconds / self.times["library"].cpu if self.peer else None


def cpu_seconds_of(pid):
    """By Linux's clock for that process. /proc counts only in hundredths of a second."""
    with contextlib.suppress(OSError):
        return time.clock_gettime(~pid << 3 | 2)
    return 0


def timed_everywhere(work, question):
    """The CPU time is that of this process and all below it: the server, a command and the browser."""

    def helpers():
        return {process.pid: cpu_seconds_of(process.pid) for process in psutil.Process().children(recursive=True)}

    def own():
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, cpu, clock = helpers(), own(), time.perf_counter()
    answer = work(question)
    wait, cpu = time.perf_counter() - clock, own() - cpu
    cpu += sum(max(0, seconds - before.get(pid, 0)) for pid, seconds in helpers().items())
    return Time(answer.seconds if isinstance(answer, Waited) else wait, cpu), answer


def timed(work, question, clock=time.process_time):
    started = clock()
    answer = work(question)
    return clock() - started, answer


def timed_or_stopped(peer, question):
    def stop(*_):
        if time.process_time() > deadline:
            raise TimeoutError

    # A timer of CPU time would make Linux's clock for this process coarse.
    deadline = time.process_time() + SECONDS_FOR_A_PEER
    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, SECONDS_FOR_A_PEER, 0.1)
    try:
        return timed(peer.ask, question, peer.clock)
    except TimeoutError:
        return SECONDS_FOR_A_PEER, TimeoutError
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def after_the_first(times):
    """The first turn imports modules and prepares the network, on both sides."""
    return times[1:] or times


def needs_another_turn(times):
    counted = times[1:]
    if len(counted) < LEAST_TURNS:
        return min(counted, default=0) <= SECONDS_OF_A_LONG_TURN
    return len(counted) < MOST_TURNS and sum(counted) < SECONDS_FOR_TURNS


def race(case, result, with_peers):
    """The library and the peers take turns on each new question."""
    peers = case.peers() if with_peers else []
    ours, theirs = [], {peer.name: [] for peer in peers}
    # Otherwise one side would now and then pay for a collection over the whole benchmark's inputs.
    gc.collect()
    gc.freeze()
    while needs_another_turn(ours):
        question = case.question(len(ours))
        seconds, answer = timed(case.doors["library"], question)
        ours.append(seconds)
        case.check("library", question, answer)
        for peer in peers.copy():
            seconds, other = timed_or_stopped(peer, question)
            theirs[peer.name].append(seconds)
            if other is not TimeoutError:
                peer.check(question, answer, other)
            if seconds >= SECONDS_FOR_A_PEER or not needs_another_turn(theirs[peer.name]):
                peers.remove(peer)
    result.times["library"] = Time(*[statistics.median(ours[1:])] * 2)
    # A peer that was dropped early is compared on the questions that it answered.
    scaled = {
        name: statistics.median(ours[1:]) * sum(after_the_first(its)) / sum(ours[1 : max(2, len(its))])
        for name, its in theirs.items()
    }
    if scaled:
        result.peer = min(scaled, key=scaled.get)
        result.peer_seconds, result.peer_finished = scaled[result.peer], theirs[result.peer][-1] != SECONDS_FOR_A_PEER


def measure(case, doors, with_peers):
    result = Result(case)
    for door in (door for door in doors if door in case.doors):
        if door == "library":
            race(case, result, with_peers)
            continue
        # A command starts afresh each time. Only the server needs warming up, which the client does sooner.
        if door == "command" and "client" in case.doors and "client" not in doors:
            case.doors["client"](case.question(0))
        times, least = [], case.turns + (door != "command" or case.turns > 1)
        while len(times) < least or (len(times) <= 5 and sum(one.wait for one in times) < SECONDS_FOR_TURNS):
            question = case.question(len(times))
            taken, answer = timed_everywhere(case.doors[door], question)
            times.append(taken)
            case.check(door, question, answer)
        result.times[door] = Time(*map(statistics.median, zip(*after_the_first(times), strict=True)))
    return result
