import sys
import time
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from rulewright import InputError, extension, load_setup, ruleset_with
from rulewright.commands import (
    Format,
    FormatOption,
    HouseRules,
    Players,
    RulesetId,
    Settings,
    SetupFile,
    options_in,
    show,
    warn,
    write_export,
)
from rulewright.tables import tables_of

from .batch import Experiment
from .report import balance_report
from .run import simulate
from .variants import sweep_values, swept


def command(
    context: typer.Context,
    ruleset: RulesetId,
    games: Annotated[int, Option(metavar="N", min=1, max=10**9, help="How many.")] = 1000,
    bots: Annotated[
        list[str] | None,
        Option(
            "--bot",
            metavar="NAME",
            help="random, search, search:STEPS or the ruleset's own. Repeat it to match bots.",
        ),
    ] = None,
    versus: Annotated[
        Path | None, Option(metavar="FILE", help="Compare with this setup, on the same seeds.")
    ] = None,
    versus_rule: Annotated[
        str | None, Option(metavar="RULE", help="Compare with this house rule added.")
    ] = None,
    sweep: Annotated[
        str | None,
        Option(metavar="PATH=A..B:STEP", help="Try each value of one cell, or of `players`."),
    ] = None,
    jobs: Annotated[int, Option(metavar="N", min=1, max=1024, help="How many cores to use.")] = 1,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="A dask scheduler.")] = None,
    page: Annotated[
        Path | None, Option("--report", metavar="FILE.html", help="Also write it as a page.")
    ] = None,
    setup: SetupFile = None,
    players: Players = None,
    seed: Annotated[int, Option(metavar="N", min=0, help="The first game's seed.")] = 1,
    house_rules: HouseRules = None,
    settings: Settings = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Let bots play many games, and report the balance. Ctrl-C reports what there is so far.

    Example: rulewright simulate RULESET --games 2000 --jobs 2
    """
    if page and page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--report {page}: end its name with .html")
    rules, options = ruleset_with(ruleset, house_rules or ()), options_in(settings)
    chosen = load_setup(rules, setup, players, options)
    label = setup.name if setup else "shipped"
    base = Experiment(
        label, ruleset, tables_of(chosen), tuple(house_rules or ()), tuple(bots or ())
    )
    trials = [base]
    if sweep:
        path, values = sweep_values(sweep)
        if path == "players" and all(map(str.isdecimal, values)):
            sizes = {n: tables_of(load_setup(rules, setup, int(n), options)) for n in values}
            trials = [base._replace(label=f"players = {n}", setup=t) for n, t in sizes.items()]
        else:
            trials = list(swept(base, chosen, path, values))
    if versus:
        other = tables_of(load_setup(rules, versus, players, options))
        trials.append(base._replace(label=versus.name, setup=other))
    if versus_rule:
        added = (*base.house_rules, versus_rule)
        trials.append(base._replace(label=f"with {versus_rule}", house_rules=added))
    seeds, started = range(seed, seed + games), time.perf_counter()
    debug = getattr(context.find_root().command, "debug", False)
    total, hidden = games * len(trials), not sys.stderr.isatty()
    with typer.progressbar(
        length=total, file=sys.stderr, hidden=hidden, update_min_steps=total // 500 + 1
    ) as bar:
        tallies = simulate(
            trials, seeds, jobs=jobs, cluster=cluster, progress=bar.update, debug=debug
        )
    report = balance_report(trials, tallies, seeds, time.perf_counter() - started)
    show(report, output)
    if page:
        title = f"Balance of {ruleset}"
        render = partial(extension("exports", "html").render_report, title, report.blocks)
        write_export(page, render, owner=title)
        warn(f"Wrote {page}.")
    if not report.ok:
        raise typer.Exit(2)
