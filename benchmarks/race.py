"""Our solver against the fastest correct peer, on the same problems."""

import multiprocessing
import signal

from harness import np, thesis_problem, timed
from peers import NONNEGATIVE_PEERS, PEERS

ACCURACY = 1e-4  # a peer counts if no coefficient is further than this from the certified one
CLOSE = 2  # a peer that is further behind the best on the first problem does not run the rest
COLD_START = 0.05  # seconds that the first call in a new process may take on top


def warm_up():
    """Compile whatever needs it before any child process is forked."""
    H, y = thesis_problem(40, 0.5, 0)
    for peers in PEERS, NONNEGATIVE_PEERS:
        for prepare, _ in peers.values():
            prepare(H, y, 0.1, 0.0, 1e-4)()
        peers["skglm"][0](H, y, 0.1, 0.1, 1e-4)()


def _time_peer(peer, problem, answer, limit):
    prepare, tolerances = peer
    for tolerance in tolerances:
        call = prepare(*problem, tolerance)
        signal.setitimer(signal.ITIMER_REAL, limit + COLD_START)  # which ends this process
        seconds, result = timed(call, budget=0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        if np.abs(result - answer).max() <= ACCURACY:
            return min(seconds, timed(call)[0]) if seconds < 0.1 else seconds
    return np.inf


def peer_seconds(peer, problems, answers, limit):
    """A time for each problem: infinite if the peer is wrong, or once a call has passed `limit`."""
    context = multiprocessing.get_context("fork")
    times = context.RawArray("d", [np.inf] * len(problems))

    def run():
        for at, pair in enumerate(zip(problems, answers, strict=True)):
            times[at] = _time_peer(peer, *pair, limit)

    child = context.Process(target=run)
    child.start()
    child.join()
    return list(times)


def race(problems, ours, peers, cap):
    """Our mean time, and the name and mean time of the best peer.

    All peers run on the first problem, and those close to the best on the rest. A peer is stopped
    at `cap` seconds, or once it is no longer close.
    """
    times, answers = zip(*(timed(lambda p=problem: ours(*p)) for problem in problems), strict=True)
    first = {}
    for name, peer in peers.items():
        margin = CLOSE if len(problems) > 1 else 1
        limit = min(cap, margin * min(first.values(), default=np.inf))
        first[name] = peer_seconds(peer, problems[:1], answers[:1], limit)[0]
    best = min(first.values())
    if best == np.inf:
        return np.mean(times), f"none within {cap:g} s", cap
    results = []
    for name in (name for name in peers if first[name] <= CLOSE * best):
        theirs = np.array([first[name], *peer_seconds(peers[name], problems[1:], answers[1:], cap)])
        correct = np.isfinite(theirs)  # a problem that the peer gets wrong counts for neither side
        results.append((np.mean(times, where=correct), name, np.mean(theirs, where=correct)))
    return min(results, key=lambda result: result[2] / result[0])
