"""Sharing games out among cores or machines. The tallies do not depend on how."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from rulewright import InputError

from .batch import Batch, Experiment, play_seeds
from .tally import Tally

_MOST_IN_A_TASK = 2000
_TASKS_A_WORKER = 12


def simulate(
    trials: Sequence[Experiment],
    seeds: range,
    *,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Callable[[int], None] = lambda games: None,
    debug: bool = False,
) -> list[Tally]:
    """Plays each trial on the same seeds. Ctrl-C returns what has been played so far."""
    batches = [Batch(trial, debug=debug) for trial in trials]
    tallies = [Tally() for _ in trials]
    try:
        if debug or (jobs == 1 and cluster is None):
            for seed in seeds:
                for batch, tally in zip(batches, tallies, strict=True):
                    batch.play(seed, tally)
                progress(len(batches))
        else:
            for number, part in enumerate(_in_parallel(trials, seeds, jobs, cluster)):
                tallies[number % len(trials)].add(part)
                progress(part.games)
    except KeyboardInterrupt:
        pass
    return tallies


def _in_parallel(
    trials: Sequence[Experiment], seeds: range, jobs: int, cluster: str | None
) -> Iterator[Tally]:
    from joblib import Parallel, delayed, effective_n_jobs

    with ExitStack() as stack:
        if cluster:
            stack.enter_context(_on_cluster(cluster))
        jobs = -1 if cluster else jobs
        size = min(_MOST_IN_A_TASK, len(seeds) // (effective_n_jobs(jobs) * _TASKS_A_WORKER) + 1)
        parts = (seeds[start : start + size] for start in range(0, len(seeds), size))
        tasks = (delayed(play_seeds)(trial, part) for part in parts for trial in trials)
        yield from Parallel(jobs, batch_size=1, return_as="generator")(tasks)


@contextmanager
def _on_cluster(address: str) -> Iterator[None]:
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('--cluster needs the extra: pip install "./core[cluster]"') from error
    try:
        client = Client(address, timeout=5)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"--cluster {address}: {error}. Is `dask scheduler` running?") from error
    with client, parallel_config(backend="dask"):
        yield
