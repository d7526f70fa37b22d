#!/usr/bin/env python3
"""Draw the plots of the README and docs/performance.md from a file that `surge_benchmark --csv` wrote."""

import argparse
import csv
import math
import statistics
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

DOCS = Path(__file__).resolve().parents[1] / "docs"
COLUMNS = ("case", "surge", "surge+nosync", "floor", "its time", "device")
SURGE, PEER, RULE = "#0b62c4", "#d9730d", "#d5d9de"


@dataclass(frozen=True)
class Row:
    """Times are in microseconds."""

    group: str
    name: str  # without the group
    surge: float
    peer: float | None  # the best
    floor: float | None
    device: str


def microseconds(cell: str) -> float | None:
    if not cell:
        return None
    try:
        if 0 < (number := float(cell)) < math.inf:
            return number
    except ValueError:
        pass
    raise ValueError(f"'{cell}' is not a positive number of microseconds")


def parse_row(cells: dict[str, str]) -> Row:
    own = [time for column in ("surge", "surge+nosync") if (time := microseconds(cells[column]))]
    if not own:
        raise ValueError("the case has no time for surge")
    group, _, name = cells["case"].partition("/")
    peer, floor = microseconds(cells["its time"]), microseconds(cells["floor"])
    return Row(group, name, min(own), peer, floor, cells["device"])


def read_rows(path: Path) -> list[Row]:
    rows: list[Row] = []
    heading: list[str] = []
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        lines = csv.reader(file, skipinitialspace=True)
        try:
            for line in lines:
                cells = [cell.strip() for cell in line]
                if not any(cells):
                    continue
                if not heading:
                    heading = cells
                    if missing := [column for column in COLUMNS if column not in heading]:
                        raise ValueError(
                            f"the heading has no column '{missing[0]}'; give a file as surge_benchmark --csv "
                            "writes it: UTF-8, with commas between cells"
                        )
                elif len(cells) != len(heading):
                    raise ValueError(f"there are {len(cells)} cells, and the heading has {len(heading)}")
                else:
                    rows.append(parse_row(dict(zip(heading, cells, strict=True))))
        except (ValueError, csv.Error) as error:
            raise ValueError(f"{path}, line {lines.line_num}: {error}") from None
    return rows


def panels(title: str, count: int, lines: int) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(10, 1.5 + 0.21 * lines), layout="constrained")
    figure.suptitle(title, fontsize=12, fontweight="bold")
    return figure, [figure.add_subplot(1, count, i + 1) for i in range(count)]


def label_lines(axes: Axes, labels: list[str], lines: int) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(lines - 0.4, -0.6)
    axes.tick_params(which="both", length=0)
    axes.grid(axis="x", color=RULE, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)


def log_scale(axes: Axes, values: list[float], unit: str) -> None:
    axes.set_xscale("log")
    axes.set_xlim(min(values) / 1.2, max(values) * 1.2)
    steps = (1, 2, 5) if max(values) / min(values) < 300 else (1,)
    axes.xaxis.set_major_locator(LogLocator(subs=steps))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}{unit}"))
    axes.xaxis.set_minor_formatter(NullFormatter())


def speedups(rows: list[Row]) -> Figure:
    """Each family of cases against the best peer of each case."""
    titles = {"array": "Small arrays: the AMDGPU.jl and CUDA.jl suites", "large": "Large arrays"}
    ratios: dict[str, dict[str, list[float]]] = {group: defaultdict(list) for group in titles}
    for row in rows:
        if row.peer and row.group in titles:
            ratios[row.group][row.name.split("/")[0]].append(row.peer / row.surge)
    ratios = {group: families for group, families in ratios.items() if families}
    lines = max(len(families) for families in ratios.values())
    figure, all_axes = panels(
        f"surge's speed over the best peer's, on an {rows[0].device}", len(ratios), lines + 4
    )
    for axes, (group, families) in zip(all_axes, ratios.items(), strict=True):
        means = {family: statistics.geometric_mean(values) for family, values in families.items()}
        order = sorted(means, key=lambda family: -means[family])
        for y, family in enumerate(order):
            axes.barh(y, means[family] - 1, left=1, height=0.62, color=SURGE if means[family] >= 1 else PEER)
            axes.plot(
                families[family], [y] * len(families[family]), "o", ms=3, mfc="white", mec="black", mew=0.6
            )
        label_lines(axes, [f"{family}  {means[family]:.2f}x" for family in order], lines)
        log_scale(axes, [1, 2, *(ratio for values in families.values() for ratio in values)], "x")
        axes.axvline(1, color="black", linewidth=0.8)
        axes.set_title(titles[group])
    figure.supxlabel("A bar is the geometric mean of a family's cases, and a dot is one case", fontsize=9)
    return figure


def side_by_side(title: str, points: list[tuple[str, float, float | None]]) -> tuple[Figure, list[Axes]]:
    """A line for each (name, surge's value, the best peer's), in two columns."""
    lines = math.ceil(len(points) / 2)
    figure, all_axes = panels(title, min(2, len(points)), lines)
    for column, axes in enumerate(all_axes):
        part = points[column * lines : (column + 1) * lines]
        for y, (_, own, peer) in enumerate(part):
            if peer:
                axes.plot([own, peer], [y, y], color=RULE, linewidth=2.5)
                axes.plot(peer, y, "s", color=PEER, ms=5)
            axes.plot(own, y, "o", color=SURGE, ms=5)
        label_lines(axes, [name for name, _, _ in part], lines)
    keys = [
        Line2D([], [], marker=marker, color=color, ls="") for marker, color in (("o", SURGE), ("s", PEER))
    ]
    figure.legend(keys, ["surge", "the best peer"], loc="outside lower center", ncols=2, frameon=False)
    return figure, all_axes


def call_times(rows: list[Row]) -> Figure:
    figure, all_axes = side_by_side(
        f"Microseconds for one call and its wait, on an {rows[0].device} (less is better)",
        [(row.name, row.surge, row.peer) for row in rows],
    )
    for axes in all_axes:
        log_scale(axes, [time for row in rows for time in (row.surge, row.peer) if time], "")
    return figure


def floor_shares(rows: list[Row]) -> Figure:
    figure, all_axes = side_by_side(
        f"Speed as a share of the memory floor, on an {rows[0].device} (more is better)",
        [(row.name, row.floor / row.surge, row.peer and row.floor / row.peer) for row in rows if row.floor],
    )
    for axes in all_axes:
        axes.set_xlim(-0.02, max(1.04, axes.get_xlim()[1]))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:.0%}"))
    return figure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="?", type=Path, default=DOCS / "results" / "h100.csv")
    parser.add_argument("--out", type=Path, default=DOCS / "plots", metavar="FOLDER")
    parser.add_argument("--format", choices=("svg", "png"), default="svg")
    options = parser.parse_args()
    # The salt and the missing date make the same results give the same files.
    rcParams.update({"font.size": 9, "svg.hashsalt": "surge"})
    try:
        rows = sorted(read_rows(options.results), key=lambda row: row.name)
        plots = (
            ("speedups", speedups, [row for row in rows if row.group in ("array", "large") and row.peer]),
            ("small", call_times, [row for row in rows if row.group == "array"]),
            ("large", floor_shares, [row for row in rows if row.group == "large" and row.floor]),
        )
        if not any(chosen for _, _, chosen in plots):
            raise ValueError(f"{options.results} has no case named array/... or large/...")
        options.out.mkdir(parents=True, exist_ok=True)
        for name, draw, chosen in plots:
            if chosen:
                path = options.out / f"{name}.{options.format}"
                draw(chosen).savefig(path, metadata={"Date": None})
                print(path)
    except (OSError, ValueError) as error:
        print(f"plot.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
