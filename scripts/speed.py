"""Times `unmask bench` and the same networks in PyTorch, turn and turn about.

    python scripts/speed.py ./unmask
    python scripts/speed.py ./unmask --presets sokoban-paper --jobs sample --batch 1 --threads 2

Needs PyTorch (conda-forge's pytorch-cpu). PyTorch runs eagerly in float32, on the
same batches and threads. Each figure is the median of the turns; the ratio's
range over them is in brackets.
"""

import argparse
import ctypes
import itertools
import json
import platform
import subprocess
import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

import torch
from torch import Tensor, nn

from dit_model import DiTModel, dit_loss, random_batch
from gated_model import SIDE, GatedModel, gated_loss, orthogonalise
from paper_model import TILES, TIMES, PaperModel, paper_loss

PRESETS = ["sokoban-small", "sokoban-paper", "maze-dit"]
JOBS = ["train", "sample"]

Round = Callable[[], None]


class Case(NamedTuple):
    job: str
    threads: int
    batch: int


class Turn(NamedTuple):
    """Boards a second on each side, and Unmask's GFLOP/s."""

    ours: float
    theirs: float
    gflops: float


def keep_freed_memory() -> None:
    """Otherwise glibc returns PyTorch's temporaries to the system, and each call pays for page faults."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_max = -1, -4
        libc = ctypes.CDLL(None)
        libc.mallopt(trim_threshold, 2**31 - 1)
        libc.mallopt(mmap_max, 0)


def build(preset: str) -> nn.Module:
    if preset == "sokoban-small":
        model = GatedModel()
        for p in model.parameters():
            if p.dim() == 4:
                p.data = p.data.contiguous(memory_format=torch.channels_last)
        return model
    return PaperModel() if preset == "sokoban-paper" else DiTModel()


def training(preset: str, model: nn.Module, batch: int) -> Round:
    model.train()
    hidden = [p for name, p in model.named_parameters() if isinstance(model, GatedModel) and name.startswith("blocks") and p.dim() > 1]
    momenta = [torch.zeros_like(p) for p in hidden]
    adam = torch.optim.AdamW([p for p in model.parameters() if all(p is not h for h in hidden)], lr=1e-4, fused=True)

    def loss() -> Tensor:
        if preset == "maze-dit":
            labels, tokens, times = random_batch(batch)
            return dit_loss(model(tokens, times), labels, tokens)
        boards = torch.randint(TILES, (batch, 100 if preset == "sokoban-paper" else SIDE * SIDE))
        times = torch.randint(1, TIMES + 1, (batch,))
        tokens = boards.masked_fill(torch.rand(boards.shape) < times.unsqueeze(1) / TIMES, TILES)
        if preset == "sokoban-paper":
            return paper_loss(model(tokens, times), boards, tokens, times)
        return gated_loss(model(tokens.view(batch, SIDE, SIDE)), boards)

    def step() -> None:
        model.zero_grad()
        torch.autograd.backward(loss())
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        adam.step()
        with torch.no_grad():
            for p, momentum in zip(hidden, momenta):
                assert p.grad is not None
                nesterov = p.grad.add(momentum.mul_(0.95).add_(p.grad), alpha=0.95)
                p.mul_(1 - 3e-6).sub_(orthogonalise(nesterov.flatten(1)).view(p.shape), alpha=1e-4)

    return step


def sampling(preset: str, model: nn.Module, batch: int, calls: int | None = None) -> Round:
    model.eval()
    cells = 100 if preset == "sokoban-paper" else SIDE * SIDE

    def draw() -> None:
        with torch.inference_mode():
            tokens, boards = torch.full((batch, cells), TILES), torch.arange(batch)
            for step, cell in enumerate(torch.rand(batch, cells).argsort().T[:calls]):
                if preset == "sokoban-paper":
                    logits = model(tokens, torch.full((batch,), TIMES - step * TIMES // cells))
                else:
                    logits = model(tokens.view(batch, SIDE, SIDE))[0]
                tokens[boards, cell] = torch.multinomial(logits[boards, cell, :TILES].softmax(-1), 1)[:, 0]

    return draw


def boards_per_second(preset: str, model: nn.Module, case: Case, seconds: float) -> float:
    torch.set_num_threads(case.threads)
    if case.job == "train":
        work = warm_up = training(preset, model, case.batch)
    else:
        work, warm_up = sampling(preset, model, case.batch), sampling(preset, model, case.batch, calls=4)
    warm_up()
    start, rounds = time.perf_counter(), 0
    while rounds == 0 or time.perf_counter() - start < seconds:
        work()
        rounds += 1
    return rounds * case.batch / (time.perf_counter() - start)


def compare(preset: str, args: argparse.Namespace) -> dict[Case, list[Turn]]:
    model = build(preset)
    cases: dict[Case, list[Turn]] = {}
    for _, job, threads in itertools.product(range(args.turns), args.jobs, args.threads):
        flags = {"preset": preset, "job": job, "threads": threads, "batch": args.batch, "time": args.seconds}
        command = [args.unmask, "bench", "--json", "--device=cpu", *(f"--{name}={value}" for name, value in flags.items())]
        bench = subprocess.run(command, capture_output=True, text=True)
        if bench.returncode != 0:
            raise SystemExit(bench.stderr.strip())
        for ours in map(json.loads, bench.stdout.splitlines()):
            if ours["parameters"] != sum(p.numel() for p in model.parameters()):
                raise SystemExit(f"{preset}: the two networks differ in size")
            case = Case(job, threads, ours["batch"])
            theirs = boards_per_second(preset, model, case, args.seconds)
            cases.setdefault(case, []).append(Turn(ours["boards_per_s"], theirs, ours["gflops"]))
    return cases


def row(preset: str, case: Case, turns: list[Turn]) -> str:
    ours, theirs, gflops = (median(column) for column in zip(*turns))
    ratios = [t.ours / t.theirs for t in turns]
    ratio = f"{median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})"
    return f"| {preset} | {case.job} | {case.threads} | {case.batch} | {ours:.4g} | {theirs:.4g} | {ratio} | {gflops:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("unmask", help="the binary")
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=PRESETS)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--batch", type=int, default=0, help="boards at a time (default: as unmask bench chooses)")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=1, help="the least time for each side of a turn")
    args = parser.parse_args()
    keep_freed_memory()
    print(f"PyTorch {torch.__version__}\n")
    print("| preset | job | threads | batch | boards/s | PyTorch's | ratio | GFLOP/s |\n" + "| --- " * 8 + "|")
    for preset in args.presets:
        for case, turns in compare(preset, args).items():
            print(row(preset, case, turns), flush=True)


if __name__ == "__main__":
    main()
