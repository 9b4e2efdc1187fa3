"""Check `unmask weights export` and `import` against PyTorch.

    python scripts/check_weights.py RUN/model.safetensors

For a model of sokoban-paper or maze-dit: PyTorch loads the exported state_dict,
strictly, and must give the very logits that it gives with the model file. It then
saves a state_dict of its own, which is imported, and the same must hold for that.
check_paper.py and check_dit.py hold Go's logits for a model file to PyTorch's.
Needs torch, numpy and the unmask command.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import fields
from pathlib import Path

import torch
from torch import Tensor

import dit_model
import paper_model
from model_file import load, read_safetensors, write_safetensors

Model = paper_model.PaperModel | dit_model.DiTModel


def build(model_file: Path) -> Model:
    """The file's network, with PyTorch's own random weights."""
    metadata = read_safetensors(model_file)[0]
    sizes = json.loads(metadata["architecture"])
    if metadata["family"] == "maze-dit":
        return dit_model.DiTModel(dit_model.Config(**{f.name: sizes[f.name] for f in fields(dit_model.Config)}))
    return paper_model.PaperModel(paper_model.Config(**{f.name: sizes[f.name] for f in fields(paper_model.Config)}), dropout=0)


def from_model_file(model_file: Path) -> Model:
    model = build(model_file)
    load(model.by_name(), read_safetensors(model_file)[1])
    return model


def logits(model: Model) -> Tensor:
    torch.manual_seed(1)
    if isinstance(model, dit_model.DiTModel):
        return model.forward(*dit_model.random_batch(2)[1:])
    tokens = torch.randint(paper_model.TILES + 1, (2, model.config.height * model.config.width))
    return model.forward(tokens, torch.tensor([60, 617]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path, help="a model of the sokoban-paper or maze-dit preset")
    parser.add_argument("--unmask", default="unmask", metavar="COMMAND")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="where to leave PyTorch's state_dict of the model")
    args = parser.parse_args()
    original, exported, fresh = from_model_file(args.model), build(args.model), build(args.model)
    if args.keep:
        write_safetensors(args.keep, {"format": "pt"}, original.state_dict())
    with tempfile.TemporaryDirectory() as folder:
        state, imported = Path(folder, "state.safetensors"), Path(folder, "imported.safetensors")
        subprocess.check_call([args.unmask, "weights", "export", args.model, "-o", state])
        exported.load_state_dict(read_safetensors(state)[1])
        write_safetensors(state, {"format": "pt"}, fresh.state_dict())
        subprocess.check_call([args.unmask, "weights", "import", state, "-o", imported, "--heads", str(fresh.config.heads)])
        pairs = {"export": (original, exported), "import": (fresh, from_model_file(imported))}
    gaps = {name: (logits(a) - logits(b)).abs().max().item() for name, (a, b) in pairs.items()}
    for name, gap in gaps.items():
        print(f"{name}: logits differ by {gap:g}")
    return int(any(gaps.values()))


if __name__ == "__main__":
    sys.exit(main())
