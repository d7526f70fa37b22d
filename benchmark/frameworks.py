#!/usr/bin/env python3
"""Time PyTorch, CuPy and JAX on the benchmark's cases.

Prints `name,peer,microseconds`, the median wall time of one call plus the wait for it, for
`surge_benchmark --peer-times=FILE`. A framework that is not installed or finds no GPU is left out.
"""

import argparse
import csv
import importlib.util
import math
import multiprocessing
import os
import re
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

Call = Callable[[], object]

MIN_SAMPLES = 15
MIN_SECONDS = 0.02
MAX_SECONDS = 0.06
SLOW_CALL_SECONDS = 0.02

DTYPES = {
    "f32": "float32",
    "f64": "float64",
    "i64": "int64",
    "u32": "uint32",
    "u64": "uint64",
    "bool": "bool",
}


@dataclass(frozen=True)
class Case:
    name: str
    op: str
    dtype: str
    shape: tuple[int, ...]
    numbers: tuple[int, ...]

    @property
    def arg(self) -> int:
        """The axis, or for some ops a step or a count."""
        return self.numbers[0] if self.numbers else 0

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def length(self) -> int:
        return self.shape[self.arg]

    @property
    def lines(self) -> int:
        return self.size // self.length

    @property
    def along_rows(self) -> bool:
        return self.arg % len(self.shape) == len(self.shape) - 1


class Framework(Protocol):
    def has_gpu(self) -> bool: ...

    def is_slow(self, case: Case) -> bool:
        """Whether shapes like this take over 50 ms a call, going by an H100."""

    def prepare(self, case: Case) -> Call | None:
        """The call with its wait, or None if the framework lacks the op."""


class Torch:
    def __init__(self) -> None:
        self.torch = importlib.import_module("torch")

    def has_gpu(self) -> bool:
        return bool(self.torch.cuda.is_available())

    def is_slow(self, case: Case) -> bool:
        if case.op != "scan" or len(case.shape) == 1:
            return False
        return max(case.length, case.lines) >= 1 << 24 if case.along_rows else case.length >= 1 << 19

    def prepare(self, case: Case) -> Call | None:
        torch, arg = self.torch, case.arg
        mask = torch.rand(case.shape, device="cuda") < 0.5 if case.op == "compress" else None
        call: Callable[[Any], object] | None = {
            "reduce": lambda x: x.sum(arg),
            "mapreduce": lambda x: (x + 1).sum(arg),
            "scan": lambda x: x.cumsum(arg),
            "norm": lambda x: torch.linalg.vector_norm(x, dim=arg),
            "norm_step": lambda x: torch.linalg.vector_norm(x[::arg]),
            "findmin": lambda x: x.min(arg),
            "reverse": lambda x: x.flip(arg),
            "reverse_inplace": lambda x: x.copy_(x.flip(arg)),
            "permute": lambda x: x.permute(case.numbers).contiguous(),
            "copy": lambda x: x.clone(),
            "fill": lambda x: x.fill_(1),
            "sort": lambda x: x.sort(arg),
            "argsort": lambda x: x.argsort(arg),
            "sort_by": lambda x: x[x.sin().argsort()],
            "topk": lambda x: x.topk(arg),
            "findall": lambda x: (x if case.dtype == "bool" else x & 1).nonzero(),
            "findfirst": lambda x: (x.view(torch.uint8) if case.dtype == "bool" else x & 1).argmax().item(),
            "compress": lambda x: x[mask],
            "rand": lambda x: x.uniform_() if case.dtype == "f32" else x.random_(-(1 << 63), None),
            "randn": lambda x: x.normal_(),
            "rand_new": lambda x: (
                torch.rand_like(x) if case.dtype == "f32" else torch.empty_like(x).random_(-(1 << 63), None)
            ),
            "randn_new": lambda x: torch.randn_like(x),
            "construct": lambda x: torch.zeros_like(x),
        }.get(case.op)
        if call is None:
            return None
        # Signed integers over their range stand in for unsigned ones, which few of PyTorch's ops take.
        dtype = getattr(torch, DTYPES[case.dtype].removeprefix("u"))
        x = torch.empty(case.shape, dtype=dtype, device="cuda")
        if case.dtype.startswith("u"):
            x.random_(torch.iinfo(dtype).min, None)
        elif case.dtype == "i64":
            x.random_(-10, 11)
        elif case.dtype == "bool":
            x.random_()
        else:
            x.uniform_()
        return lambda: (call(x), torch.cuda.synchronize())


def numpy_style_calls(xp: Any, case: Case) -> dict[str, Callable[[Any], object]]:  # noqa: ANN401
    """The ops that CuPy and JAX spell alike."""
    arg = case.arg
    return {
        "reduce": lambda x: x.sum(axis=arg),
        "mapreduce": lambda x: (x + 1).sum(axis=arg),
        "scan": lambda x: xp.cumsum(x, axis=arg),
        "norm": lambda x: xp.linalg.norm(x, axis=arg),
        "norm_step": lambda x: xp.linalg.norm(x[::arg]),
        "findmin": lambda x: x.argmin(axis=arg),
        "reverse": lambda x: xp.flip(x, arg).copy(),
        "permute": lambda x: x.transpose(case.numbers).copy(),
        "copy": xp.copy,
        "sort": lambda x: xp.sort(x, axis=arg),
        "argsort": lambda x: xp.argsort(x, axis=arg),
        "sort_by": lambda x: x[xp.argsort(xp.sin(x))],
    }


class CuPy:
    def __init__(self) -> None:
        self.cupy = importlib.import_module("cupy")

    def has_gpu(self) -> bool:
        return bool(self.cupy.cuda.is_available())

    def is_slow(self, case: Case) -> bool:
        if case.op not in ("scan", "reduce", "mapreduce", "norm", "findmin") or len(case.shape) == 1:
            return False
        if case.op == "scan":
            return case.lines >= 1 << 25
        if case.along_rows:
            return case.op == "findmin" and case.length >= 1 << 25
        return case.length >= 1 << 22

    def prepare(self, case: Case) -> Call | None:
        cupy, arg = self.cupy, case.arg
        calls = numpy_style_calls(cupy, case)
        calls["reverse_inplace"] = lambda x: cupy.copyto(x, cupy.flip(x, arg).copy())
        calls["fill"] = lambda x: x.fill(1)
        call = calls.get(case.op)
        if call is None:
            return None
        dtype = cupy.dtype(DTYPES[case.dtype])
        if case.dtype.startswith("u"):
            words = cupy.random.randint(0, 1 << 32, case.size * dtype.itemsize // 4, dtype="uint32")
            x = words.view(dtype).reshape(case.shape)
        elif case.dtype == "i64":
            x = cupy.random.randint(-10, 11, case.shape, dtype=dtype)
        else:
            x = cupy.random.rand(*case.shape, dtype=dtype)
        return lambda: (call(x), cupy.cuda.runtime.deviceSynchronize())


class Jax:
    def __init__(self) -> None:
        os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
        self.jax = importlib.import_module("jax")
        self.jax.config.update("jax_enable_x64", True)

    def has_gpu(self) -> bool:
        return bool(self.jax.default_backend() == "gpu")

    def is_slow(self, case: Case) -> bool:
        return case.op in ("argsort", "sort_by") and case.size >= 1 << 26

    def prepare(self, case: Case) -> Call | None:
        jax = self.jax
        call = numpy_style_calls(jax.numpy, case).get(case.op)
        if call is None:
            return None
        # Drawn flat, because the generator is compiled anew for each shape.
        key, flat, dtype = jax.random.key(1), (case.size,), DTYPES[case.dtype]
        if case.dtype.startswith("u"):
            x = jax.random.bits(key, flat, dtype)
        elif case.dtype == "i64":
            x = jax.random.randint(key, flat, -10, 11, dtype)
        else:
            x = jax.random.uniform(key, flat, dtype)
        x = x.reshape(case.shape)
        compiled = jax.jit(call)
        return lambda: jax.block_until_ready(compiled(x))


FRAMEWORKS: dict[str, Callable[[], Framework]] = {"torch": Torch, "cupy": CuPy, "jax": Jax}


def median_seconds(call: Call) -> float:
    call()
    samples: list[float] = []
    begin = time.perf_counter()
    while True:
        start = time.perf_counter()
        call()
        stop = time.perf_counter()
        samples.append(stop - start)
        needed = MIN_SECONDS if len(samples) >= MIN_SAMPLES else MAX_SECONDS
        if stop - begin >= needed or samples[0] > SLOW_CALL_SECONDS:
            return statistics.median(samples)


def say(message: str) -> None:
    print(f"frameworks.py: {message}", file=sys.stderr)


def time_framework(peer: str, cases: list[Case]) -> None:
    """Exits with status 1 if a case failed."""
    framework = FRAMEWORKS[peer]()
    if not framework.has_gpu():
        say(f"{peer} finds no GPU")
        return
    failed = False
    for case in cases:
        try:
            if not framework.is_slow(case) and (call := framework.prepare(case)):
                print(f"{case.name},{peer},{median_seconds(call) * 1e6:.1f}", flush=True)
        except Exception as error:
            say(f"{case.name}: {peer}: {error!r:.200}")
            failed = True
    sys.exit(int(failed))


def read_cases() -> list[Case]:
    rows = csv.DictReader(Path(__file__).with_name("cases.csv").read_text().splitlines())
    return [
        Case(
            row["name"],
            row["op"],
            row["dtype"],
            tuple(int(extent) for extent in row["shape"].split("x")),
            tuple(int(number) for number in row["arg"].split(":") if number),
        )
        for row in rows
        if row["name"].startswith(("array/", "large/"))  # the other groups have C++ peers only
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--filter", default="", metavar="REGEX", help="selects among the names CASE/PEER")
    try:
        pattern = re.compile(parser.parse_args().filter)
    except re.error as error:
        parser.error(f"bad --filter: {error}")

    failed = False
    for peer in FRAMEWORKS:
        cases = [case for case in read_cases() if pattern.search(f"{case.name}/{peer}")]
        if importlib.util.find_spec(peer) is None:
            say(f"{peer} is not installed")
        elif cases:
            # A process each, so that no framework's memory pool is in the next one's way.
            process = multiprocessing.get_context("spawn").Process(target=time_framework, args=(peer, cases))
            process.start()
            process.join()
            failed |= process.exitcode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
