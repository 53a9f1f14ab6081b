"""Shows each measure beside its baseline and its target."""

import json
import os
import platform
from dataclasses import asdict, dataclass

import psutil
from rich.console import Console
from rich.table import Table

_CPU_AT_START = psutil.cpu_times()


@dataclass(frozen=True)
class Row:
    """`at_most` and `at_least` bound the ratio of ours to the baseline."""

    measure: str
    unit: str
    ours: float
    against: str
    baseline: float
    at_most: float | None = None
    at_least: float | None = None
    # Beside a rate: the microseconds of CPU time for each call, ours and the baseline's.
    cpu: tuple[float, float] | None = None

    @classmethod
    def of_rates(cls, measure, ours, against, baseline, **target):
        """From two `Load`s."""
        cpu = (ours.cpu, baseline.cpu) if ours.cpu else None
        return cls(measure, "/s", ours.rate, against, baseline.rate, cpu=cpu, **target)

    @property
    def ratio(self):
        return self.ours / self.baseline

    @property
    def target(self):
        if self.at_most:
            return f"at most {self.at_most:.3g}"
        return f"at least {self.at_least:g}" if self.at_least else ""

    @property
    def met(self):
        if self.at_most:
            return self.ratio <= self.at_most
        return self.ratio >= self.at_least if self.at_least else None


def show(rows, rounds):
    columns = ("measure", "ours", "against", "theirs", "ratio", "target", "", "CPU for a call")
    table = Table(*columns, caption=_conditions(rounds))
    for row in rows:
        ours, theirs = (f"{_figure(value)} {row.unit}" for value in (row.ours, row.baseline))
        verdict = {True: "[green]met", False: "[red]missed", None: ""}[row.met]
        cpu = " and ".join(map(_figure, row.cpu)) + " µs" if row.cpu else ""
        table.add_row(
            row.measure, ours, row.against, theirs, _figure(row.ratio), row.target, verdict, cpu
        )
    console = Console()
    console.width = console.width if console.is_terminal else 180
    console.print(table)


def save(rows, rounds, stem):
    stem.parent.mkdir(parents=True, exist_ok=True)
    figures = {"conditions": _conditions(rounds), "rows": [asdict(row) for row in rows]}
    stem.with_suffix(".json").write_text(json.dumps(figures, indent=2) + "\n")
    _draw([row for row in rows if row.target], stem.with_suffix(".svg"))
    print(f"Saved {stem}.json and {stem}.svg")


def _draw(rows, path):
    from matplotlib.figure import Figure  # slow to import

    figure = Figure(figsize=(9, 1 + 0.35 * len(rows)), layout="constrained")
    axes = figure.subplots()
    labels = [f"{row.measure} / {row.against}" for row in rows]
    colors = ["#2a9d8f" if row.met else "#e76f51" for row in rows]
    axes.barh(labels, [row.ratio for row in rows], color=colors)
    for label, row in zip(labels, rows, strict=True):
        axes.plot(row.at_most or row.at_least, label, "k<" if row.at_most else "k>")
    axes.set(xscale="log", xlabel="ratio; each arrow is a target, and points to its good side")
    axes.invert_yaxis()
    figure.savefig(path, metadata={"Date": None})


def _figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _conditions(rounds):
    return (
        f"Medians of {rounds.count} interleaved rounds of {rounds.seconds} s. "
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, Python {platform.python_version()}. "
        f"The host withheld {_stolen_share():.1%} of the CPU time."
    )


def _stolen_share():
    """On a virtual machine, more than a few percent makes every figure doubtful."""
    before, after = _CPU_AT_START, psutil.cpu_times()
    return (getattr(after, "steal", 0) - getattr(before, "steal", 0)) / (sum(after) - sum(before))
