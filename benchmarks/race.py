"""Our solver against the fastest correct peer, on the same problems."""

import multiprocessing

from harness import np, thesis_problem, timed
from peers import PEERS

ACCURACY = 1e-4  # a peer counts if no coefficient is further than this from the certified one


def warm_up():
    """Compile whatever needs it before any child process is forked."""
    H, y = thesis_problem(40, 0.5, 0)
    for prepare, _ in PEERS.values():
        prepare(H, y, 0.1, 0.0, 1e-4)()
    PEERS["skglm"][0](H, y, 0.1, 0.1, 1e-4)()


def _time_peer(peer, problem, answer, pipe):
    prepare, tolerances = peer
    for tolerance in tolerances:
        seconds, result = timed(prepare(*problem, tolerance))
        if np.abs(result - answer).max() <= ACCURACY:
            return pipe.send(seconds)
    return pipe.send(np.inf)


def peer_seconds(peer, problem, answer, cap):
    """Infinite if the peer is wrong, or is still running after `cap` seconds."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    context = multiprocessing.get_context("fork")
    child = context.Process(target=_time_peer, args=(peer, problem, answer, sender))
    child.start()
    seconds = receiver.recv() if receiver.poll(cap) else np.inf
    child.kill()
    child.join()
    return seconds


def race(problems, ours, peers, cap):
    """Our mean time, and the name and mean time of the best peer.

    All peers run on the first problem, and those within 3× of the best on the rest. A peer is
    stopped at `cap` seconds, or once it has had many times what the best so far needed.
    """
    times, answers = zip(*(timed(lambda p=problem: ours(*p)) for problem in problems), strict=True)
    first = {}
    for name, peer in peers.items():
        best = min(first.values(), default=np.inf)
        limit = min(cap, 1 + best * (1.5 if len(peer[1]) == 1 or best > 1 else 6))
        first[name] = peer_seconds(peer, problems[0], answers[0], limit)
    best = min(first.values())
    if best == np.inf:
        return np.mean(times), f"none within {cap:g} s", cap
    results = []
    for name in (name for name in peers if first[name] <= 3 * best):
        rest = zip(problems[1:], answers[1:], strict=True)
        theirs = np.array([first[name], *(peer_seconds(peers[name], *pair, cap) for pair in rest)])
        correct = np.isfinite(theirs)  # a problem that the peer gets wrong counts for neither side
        results.append((np.mean(times, where=correct), name, np.mean(theirs, where=correct)))
    return min(results, key=lambda result: result[2] / result[0])
