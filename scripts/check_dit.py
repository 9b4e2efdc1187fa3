"""Check that Unmask's maze-dit agrees with PyTorch.

    python scripts/check_dit.py RUN/model.safetensors

PyTorch computes logits, loss and gradients in float64 for one masked batch and
stores them beside the weights. A Go test then repeats the work and compares.
Needs torch, numpy and Go.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import fields
from pathlib import Path

import torch

from dit_model import Config, DiTModel, dit_loss, random_batch
from model_file import as_stored, load, read_safetensors, write_safetensors

BOARDS = 3


def write_case(model_file: Path, case_file: Path, rows: int, columns: int) -> None:
    metadata, stored = read_safetensors(model_file)
    architecture = json.loads(metadata["architecture"])
    model = DiTModel(Config(**{f.name: architecture[f.name] for f in fields(Config)})).double()
    named = model.by_name()
    print(f"PyTorch {torch.__version__}: {sum(p.numel() for p in model.parameters())} parameters", flush=True)

    # adaLN-Zero starts with its gates shut, which would hide any fault behind them.
    torch.manual_seed(1)
    case = {name: stored[name] + torch.randn_like(stored[name]) / (2 + stored[name].shape[0]) ** 0.5 for name in named}
    load(named, case)

    labels, tokens, times = random_batch(BOARDS, rows, columns)
    logits = model(tokens, times)
    loss = dit_loss(logits, labels, tokens)
    gradients = torch.autograd.grad(loss, list(named.values()))

    case |= {"state/labels": labels.flatten(0, 1), "state/tokens": tokens.flatten(0, 1), "state/times": times}
    case |= {"state/logits": logits.flatten(0, 1), "state/loss": loss.reshape(1)}
    case |= {f"state/gradient/{name}": as_stored(name, g) for name, g in zip(named, gradients)}
    write_safetensors(case_file, metadata, case)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path, help="a model of the maze-dit preset")
    parser.add_argument("--grid", type=int, nargs=2, default=(30, 30), metavar=("ROWS", "COLUMNS"))
    parser.add_argument("--keep", type=Path, metavar="FILE", help="where to leave PyTorch's results")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        case = (args.keep or Path(folder, "case.safetensors")).resolve()
        write_case(args.model, case, *args.grid)
        test = ["go", "test", "-count=1", "-v", "-run", "TestDiTAgreesWithPyTorch", "./model/maze/mazenet"]
        return subprocess.call(test, cwd=Path(__file__).parent.parent, env=os.environ | {"UNMASK_DIT_CASE": str(case)})


if __name__ == "__main__":
    sys.exit(main())
