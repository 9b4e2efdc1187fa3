"""The Sokoban paper's network and loss in PyTorch, on Unmask's model files.

It is built from PyTorch's own layers and shares nothing with the Go version,
which check_paper.py compares with it.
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


class Block(nn.Module):
    def __init__(self, c: Config, dropout: float) -> None:
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(c.channels), nn.LayerNorm(c.channels)
        self.attention = nn.MultiheadAttention(c.channels, c.heads, dropout, batch_first=True)
        self.widen, self.narrow = nn.Linear(c.channels, c.hidden), nn.Linear(c.hidden, c.channels)
        self.drop = nn.Dropout(dropout)

    def forward(self, x: Tensor) -> Tensor:
        n = self.norm1(x)
        x = x + self.attention(n, n, n, need_weights=False)[0]
        inner = self.drop(functional.gelu(self.widen(self.norm2(x))))
        fed: Tensor = self.drop(self.narrow(inner))
        return x + fed


class PaperModel(nn.Module):
    """Tokens [boards, cells] and times [boards] to logits [boards, cells, TILES]."""

    def __init__(self, config: Config = Config(), dropout: float = 0.1) -> None:
        super().__init__()
        self.config = c = config
        self.table = nn.Embedding(TILES + 1 + c.height + c.width, c.channels)  # tokens, rows, columns
        self.time_in, self.time_out = nn.Linear(c.channels, c.channels), nn.Linear(c.channels, c.channels)
        self.layers = [Block(c, dropout) for _ in range(c.blocks)]
        self.stack = nn.Sequential(*self.layers)
        self.norm, self.head = nn.LayerNorm(c.channels), nn.Linear(c.channels, TILES)

    def forward(self, tokens: Tensor, times: Tensor) -> Tensor:
        c = self.config
        cell = torch.arange(c.height * c.width)
        place = self.table(TILES + 1 + cell // c.width) + self.table(TILES + 1 + c.height + cell % c.width)
        angles = times.double().outer(torch.logspace(0, -4, c.channels // 2, dtype=torch.float64))
        waves = torch.hstack([angles.sin(), angles.cos()]).to(place.dtype)
        when = self.time_out(functional.gelu(self.time_in(waves)))
        logits: Tensor = self.head(self.norm(self.stack(self.table(tokens) + place + when.unsqueeze(1))))
        return logits

    def by_name(self) -> dict[str, Tensor]:
        """The parameters under their names in a model file."""
        named: dict[str, Tensor] = {"embedding.weight": self.table.weight}
        layers: dict[str, nn.Linear | nn.LayerNorm] = {
            "time.in": self.time_in, "time.out": self.time_out, "norm": self.norm, "head": self.head,
        }
        for i, b in enumerate(self.layers):
            named[f"blocks.{i}.attention.qkv.weight"] = b.attention.in_proj_weight
            named[f"blocks.{i}.attention.qkv.bias"] = b.attention.in_proj_bias
            layers[f"blocks.{i}.attention.out"] = b.attention.out_proj
            layers[f"blocks.{i}.norm1"], layers[f"blocks.{i}.norm2"] = b.norm1, b.norm2
            layers[f"blocks.{i}.feed.in"], layers[f"blocks.{i}.feed.out"] = b.widen, b.narrow
        for name, layer in layers.items():
            named[f"{name}.weight"], named[f"{name}.bias"] = layer.weight, layer.bias
        return named


def paper_loss(logits: Tensor, boards: Tensor, tokens: Tensor, times: Tensor) -> Tensor:
    """Cross-entropy of masked cells, weighted by min(1000/t, 10), over their number."""
    masked = tokens == TILES
    each = functional.cross_entropy(logits.transpose(1, 2), boards, reduction="none")
    weight = (TIMES / times.to(each.dtype)).clamp(max=10)
    return weight.dot((each * masked).sum(dim=1)) / masked.sum()
