"""Times `unmask bench` and the same networks in PyTorch, turn and turn about.

    python scripts/speed.py ./unmask

Needs PyTorch (conda-forge's pytorch-cpu). PyTorch runs eagerly in float32, on the
same batches and threads. Each figure is the best of a few turns.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable

import torch
from torch import Tensor, nn

from dit_model import DiTModel, dit_loss, random_batch
from gated_model import SIDE, GatedModel, gated_loss, orthogonalise
from paper_model import TILES, TIMES, PaperModel, paper_loss

Round = Callable[[], None]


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


def sampling(preset: str, model: nn.Module, batch: int) -> Round:
    model.eval()
    cells = 100 if preset == "sokoban-paper" else SIDE * SIDE

    def draw() -> None:
        with torch.inference_mode():
            tokens, boards = torch.full((batch, cells), TILES), torch.arange(batch)
            for step, cell in enumerate(torch.rand(batch, cells).argsort().T):
                if preset == "sokoban-paper":
                    logits = model(tokens, torch.full((batch,), TIMES - step * TIMES // cells))
                else:
                    logits = model(tokens.view(batch, SIDE, SIDE))[0]
                tokens[boards, cell] = torch.multinomial(logits[boards, cell, :TILES].softmax(-1), 1)[:, 0]

    return draw


def boards_per_second(work: Round, batch: int, seconds: float) -> float:
    work()
    start, rounds = time.perf_counter(), 0
    while rounds == 0 or time.perf_counter() - start < seconds:
        work()
        rounds += 1
    return rounds * batch / (time.perf_counter() - start)


def compare(unmask: str, preset: str, threads: int, turns: int, seconds: float) -> None:
    torch.set_num_threads(threads)
    model = build(preset)
    best: dict[tuple[str, int], tuple[float, float, float]] = {}
    for _ in range(turns):
        command = [unmask, "bench", "--json", "--device", "cpu", "--preset", preset, "--threads", str(threads), "--time", str(seconds)]
        for line in subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines():
            case = json.loads(line)
            if case["parameters"] != sum(p.numel() for p in model.parameters()):
                raise SystemExit(f"{preset}: the two networks differ in size")
            job, batch = case["job"], case["batch"]
            theirs = boards_per_second((training if job == "train" else sampling)(preset, model, batch), batch, seconds)
            old = best.get((job, batch), (0.0, 0.0, 0.0))
            best[job, batch] = max(old[0], case["boards_per_s"]), max(old[1], case["gflops"]), max(old[2], theirs)
    for (job, batch), (ours, gflops, theirs) in best.items():
        print(f"| {preset} | {job} | {threads} | {batch} | {ours:.4g} | {theirs:.4g} | {ours / theirs:.2f} | {gflops:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("unmask", help="the binary")
    parser.add_argument("--presets", nargs="+", default=["sokoban-small", "sokoban-paper", "maze-dit"])
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--turns", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=2)
    args = parser.parse_args()
    print(f"PyTorch {torch.__version__}\n")
    print("| preset | job | threads | batch | boards/s | PyTorch's | ratio | GFLOP/s |\n" + "| --- " * 8 + "|")
    for preset in args.presets:
        for threads in args.threads:
            compare(args.unmask, preset, threads, args.turns, args.seconds)


if __name__ == "__main__":
    main()
