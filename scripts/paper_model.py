"""The Sokoban paper's network and loss in PyTorch, on Unmask's model files.

It is built from PyTorch's own layers and shares nothing with the Go version,
which check_paper.py compares with it. Its state_dict has the names of the
paper's own code, which `unmask weights` reads and writes.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

TILES = 7  # the mask is token 7
TIMES = 1000


@dataclass(frozen=True)
class Config:
    """The published size, unless told otherwise."""

    height: int = 10
    width: int = 10
    channels: int = 256
    blocks: int = 6
    heads: int = 8
    hidden: int = 1024


class Waves(nn.Module):
    """For each time, size/2 sines and then as many cosines."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size

    def forward(self, times: Tensor) -> Tensor:
        angles = times.double().outer(torch.logspace(0, -4, self.size // 2, dtype=torch.float64))
        return torch.hstack([angles.sin(), angles.cos()]).to(times.dtype)


class Block(nn.Module):
    def __init__(self, c: Config, dropout: float) -> None:
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(c.channels), nn.LayerNorm(c.channels)
        self.attn = nn.MultiheadAttention(c.channels, c.heads, dropout, batch_first=True)
        widen, narrow = nn.Linear(c.channels, c.hidden), nn.Linear(c.hidden, c.channels)
        self.ff = nn.Sequential(widen, nn.GELU(), nn.Dropout(dropout), narrow, nn.Dropout(dropout))
        self.linears = {"attention.out": self.attn.out_proj, "feed.in": widen, "feed.out": narrow}

    def forward(self, x: Tensor) -> Tensor:
        n = self.norm1(x)
        x = x + self.attn(n, n, n, need_weights=False)[0]
        fed: Tensor = self.ff(self.norm2(x))
        return x + fed


class PaperModel(nn.Module):
    """Tokens [boards, cells] and times [boards] to logits [boards, cells, TILES]."""

    def __init__(self, config: Config = Config(), dropout: float = 0.1) -> None:
        super().__init__()
        self.config = c = config
        self.token_emb = nn.Embedding(TILES + 1, c.channels)
        self.row_emb, self.col_emb = nn.Embedding(c.height, c.channels), nn.Embedding(c.width, c.channels)
        self.linears = {name: nn.Linear(c.channels, c.channels) for name in ("time.in", "time.out")}
        self.time_emb = nn.Sequential(Waves(c.channels), self.linears["time.in"], nn.GELU(), self.linears["time.out"])
        self.layers = [Block(c, dropout) for _ in range(c.blocks)]
        self.blocks = nn.Sequential(*self.layers)
        self.final_norm, self.output_proj = nn.LayerNorm(c.channels), nn.Linear(c.channels, TILES)

    def forward(self, tokens: Tensor, times: Tensor) -> Tensor:
        c = self.config
        cell = torch.arange(c.height * c.width)
        place = self.row_emb(cell // c.width) + self.col_emb(cell % c.width)
        when = self.time_emb(times.to(place.dtype))
        logits: Tensor = self.output_proj(self.final_norm(self.blocks(self.token_emb(tokens) + place + when.unsqueeze(1))))
        return logits

    def by_name(self) -> dict[str, Tensor]:
        """The parameters under their names in a model file, which stacks the three embeddings."""
        tables = (self.token_emb, self.row_emb, self.col_emb)
        named: dict[str, Tensor] = {f"embedding.weight#{i}": table.weight for i, table in enumerate(tables)}
        layers: dict[str, nn.Linear | nn.LayerNorm] = {**self.linears, "norm": self.final_norm, "head": self.output_proj}
        for i, b in enumerate(self.layers):
            named[f"blocks.{i}.attention.qkv.weight"] = b.attn.in_proj_weight
            named[f"blocks.{i}.attention.qkv.bias"] = b.attn.in_proj_bias
            layers[f"blocks.{i}.norm1"], layers[f"blocks.{i}.norm2"] = b.norm1, b.norm2
            layers.update({f"blocks.{i}.{name}": layer for name, layer in b.linears.items()})
        for name, layer in layers.items():
            named[f"{name}.weight"], named[f"{name}.bias"] = layer.weight, layer.bias
        return named


def paper_loss(logits: Tensor, boards: Tensor, tokens: Tensor, times: Tensor) -> Tensor:
    """Cross-entropy of masked cells, weighted by min(1000/t, 10), over their number."""
    masked = tokens == TILES
    each = functional.cross_entropy(logits.transpose(1, 2), boards, reduction="none")
    weight = (TIMES / times.to(each.dtype)).clamp(max=10)
    return weight.dot((each * masked).sum(dim=1)) / masked.sum()
