"""Times `unmask bench` and the same networks in PyTorch, turn and turn about.

    python scripts/speed.py ./unmask
    python scripts/speed.py ./unmask --presets sokoban-paper --jobs sample --batch 1 --threads 2
    python scripts/speed.py ./unmask --precision bf16
    python scripts/speed.py ./unmask --gpu

Needs PyTorch (conda-forge's pytorch-cpu, or one with CUDA for --gpu). PyTorch runs
in float32 on the same batches and threads, eagerly and under torch.compile, which
needs a C++ compiler and takes minutes. The ratio is to the faster of the two.
--precision bf16 sets our bf16 products against both under bf16 autocast. With
--gpu it runs eagerly in float32, in TF32 and under bf16 autocast, each with its
ratio. Each figure is the median of the turns; the ratio's range over them is in brackets.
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
from typing import Any, NamedTuple

import torch
import torch._dynamo
from torch import Tensor, nn

from dit_model import DiTModel, dit_loss, random_batch
from gated_model import SIDE, GatedModel, gated_loss, orthogonalise
from paper_model import TILES, TIMES, PaperModel, paper_loss

PRESETS = ["sokoban-small", "sokoban-paper", "maze-dit"]
JOBS = ["train", "sample"]
CPU_MODES = ["eager", "compiled"]
GPU_MODES = ["float32", "TF32", "bf16"]
# Large enough to fill a card.
GPU_BATCHES = {
    "sokoban-small": {"train": 2048, "sample": 2048},
    "sokoban-paper": {"train": 1024, "sample": 512},
    "maze-dit": {"train": 128},
}

Round = Callable[[], None]


class Case(NamedTuple):
    job: str
    threads: int
    batch: int


class Turn(NamedTuple):
    """Boards a second on each side, PyTorch's for each mode, and Unmask's GFLOP/s."""

    ours: float
    theirs: list[float]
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


def autocast(mode: str) -> torch.autocast:
    return torch.autocast(torch.get_default_device().type, torch.bfloat16, enabled=mode.endswith("bf16"))


def forward(model: nn.Module, mode: str) -> Callable[..., Any]:
    return torch.compile(model, dynamic=False) if mode.startswith("compiled") else model


def training(preset: str, model: nn.Module, batch: int, mode: str) -> Round:
    run = forward(model.train(), mode)
    hidden = [p for name, p in model.named_parameters() if isinstance(model, GatedModel) and name.startswith("blocks") and p.dim() > 1]
    # A GPU takes all matrices of one shape at once; on a CPU one at a time stays in the cache.
    groups = [[p] for p in hidden]
    if hidden and hidden[0].is_cuda:
        groups = [[p for p in hidden if p.shape == shape] for shape in {p.shape for p in hidden}]
    momenta = [torch.zeros(len(group), *group[0].flatten(1).shape) for group in groups]
    adam = torch.optim.AdamW([p for p in model.parameters() if all(p is not h for h in hidden)], lr=1e-4, fused=True)

    def loss() -> Tensor:
        if preset == "maze-dit":
            labels, tokens, times = random_batch(batch)
            return dit_loss(run(tokens, times), labels, tokens)
        boards = torch.randint(TILES, (batch, 100 if preset == "sokoban-paper" else SIDE * SIDE))
        times = torch.randint(1, TIMES + 1, (batch,))
        tokens = boards.masked_fill(torch.rand(boards.shape) < times.unsqueeze(1) / TIMES, TILES)
        if preset == "sokoban-paper":
            return paper_loss(run(tokens, times), boards, tokens, times)
        return gated_loss(run(tokens.view(batch, SIDE, SIDE)), boards)

    def step() -> None:
        model.zero_grad()
        with autocast(mode):
            cost = loss()
        torch.autograd.backward(cost)
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        adam.step()
        with torch.no_grad():
            for group, momentum in zip(groups, momenta):
                grads = torch.stack([p.grad.flatten(1) for p in group if p.grad is not None])
                nesterov = grads.add(momentum.mul_(0.95).add_(grads), alpha=0.95)
                for p, change in zip(group, orthogonalise(nesterov)):
                    p.mul_(1 - 3e-6).sub_(change.view(p.shape), alpha=1e-4)

    return step


def sampling(preset: str, model: nn.Module, batch: int, mode: str, calls: int | None = None) -> Round:
    run = forward(model.eval(), mode)
    cells = 100 if preset == "sokoban-paper" else SIDE * SIDE

    def draw() -> None:
        with torch.inference_mode(), autocast(mode):
            tokens, boards = torch.full((batch, cells), TILES), torch.arange(batch)
            for step, cell in enumerate(torch.rand(batch, cells).argsort().T[:calls]):
                if preset == "sokoban-paper":
                    logits = run(tokens, torch.full((batch,), TIMES - step * TIMES // cells))
                else:
                    logits = run(tokens.view(batch, SIDE, SIDE))[0]
                tokens[boards, cell] = torch.multinomial(logits[boards, cell, :TILES].softmax(-1), 1)[:, 0]

    return draw


def boards_per_second(preset: str, model: nn.Module, case: Case, mode: str, seconds: float) -> float:
    if case.threads:
        torch.set_num_threads(case.threads)
    torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = mode in ("TF32", "bf16")
    if case.job == "train":
        work = warm_up = training(preset, model, case.batch, mode)
    else:
        work, warm_up = (sampling(preset, model, case.batch, mode, calls) for calls in (None, 4))

    def now() -> float:
        if torch.get_default_device().type == "cuda":
            torch.cuda.synchronize()
        return time.perf_counter()

    warm_up()
    start, rounds = now(), 0
    while rounds == 0 or time.perf_counter() - start < seconds:
        work()
        rounds += 1
    return rounds * case.batch / (now() - start)


def compare(preset: str, args: argparse.Namespace) -> dict[Case, list[Turn]]:
    model = build(preset)
    cases: dict[Case, list[Turn]] = {}
    for _, job, threads in itertools.product(range(args.turns), args.jobs, args.threads):
        if job not in GPU_BATCHES[preset]:
            continue
        device, batch = ("opencl", args.batch or GPU_BATCHES[preset][job]) if args.gpu else ("cpu", args.batch)
        flags = {"device": device, "preset": preset, "job": job, "threads": threads, "batch": batch, "time": args.seconds, "precision": args.precision}
        command = [args.unmask, "bench", "--json", *(f"--{name}={value}" for name, value in flags.items())]
        bench = subprocess.run(command, capture_output=True, text=True)
        if bench.returncode != 0:
            raise SystemExit(bench.stderr.strip())
        for ours in map(json.loads, bench.stdout.splitlines()):
            if ours["parameters"] != sum(p.numel() for p in model.parameters()):
                raise SystemExit(f"{preset}: the two networks differ in size")
            if args.precision == "bf16" and not ours["device"].endswith(" in bf16"):
                raise SystemExit(f"{ours['device']} has no bf16 products")
            if args.gpu and ours["device"].removesuffix(" in bf16") != torch.cuda.get_device_name():
                raise SystemExit(f"Unmask ran on {ours['device']}, and PyTorch has {torch.cuda.get_device_name()}")
            case = Case(job, threads, ours["batch"])
            theirs = [boards_per_second(preset, model, case, mode, args.seconds) for mode in args.modes]
            cases.setdefault(case, []).append(Turn(ours["boards_per_s"], theirs, ours["gflops"]))
    return cases


def row(preset: str, case: Case, turns: list[Turn], each: bool) -> list[str]:
    """The ratio is to each of PyTorch's modes, or else to its fastest."""
    cells = [preset, case.job, str(case.threads or "all"), str(case.batch), f"{median(t.ours for t in turns):.5g}"]
    by_mode = list(zip(*(t.theirs for t in turns)))
    cells += [f"{median(theirs):.5g}" for theirs in by_mode]
    for theirs in by_mode if each else [max(by_mode, key=median)]:
        ratios = [t.ours / rate for t, rate in zip(turns, theirs)]
        cells.append(f"{median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})")
    return [*cells, f"{median(t.gflops for t in turns):.0f}"]


def processor() -> str:
    return f"{torch.cpu.get_capabilities()['cpu_name']} with {torch.backends.cpu.get_cpu_capability()}"


def print_row(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("unmask", help="the binary")
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=PRESETS)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--batch", type=int, default=0, help="boards at a time (default: as unmask bench chooses)")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=1, help="the least time for each side of a turn")
    parser.add_argument("--eager", action="store_true", help="leave torch.compile out")
    parser.add_argument("--gpu", action="store_true", help="time OpenCL against CUDA")
    parser.add_argument("--precision", choices=["float32", "bf16"], default="float32")
    args = parser.parse_args()
    args.modes = CPU_MODES[:1] if args.eager else CPU_MODES
    if args.precision == "bf16":
        args.modes = [f"{mode} bf16" for mode in args.modes]
    torch._dynamo.config.recompile_limit = 64  # or, after eight shapes, it silently runs eagerly
    if args.gpu:
        if not torch.cuda.is_available():
            raise SystemExit("this PyTorch finds no CUDA device")
        torch.set_default_device("cuda")
        torch.backends.cudnn.benchmark = True
        args.threads, args.modes = [0], GPU_MODES
    keep_freed_memory()
    print(f"PyTorch {torch.__version__}, on {torch.cuda.get_device_name() if args.gpu else processor()}\n")
    ratios = [f"ratio to {mode}" for mode in args.modes] if args.gpu else ["ratio to the faster"]
    theirs = [*(f"PyTorch {mode}" for mode in args.modes), *ratios]
    heading = ["preset", "job", "threads", "batch", "boards/s", *theirs, "GFLOP/s"]
    print_row(heading)
    print_row(["---"] * len(heading))
    for preset in args.presets:
        for case, turns in compare(preset, args).items():
            print_row(row(preset, case, turns, args.gpu))


if __name__ == "__main__":
    main()
