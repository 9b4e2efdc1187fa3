"""GridDiT, the published maze network, and its loss in PyTorch, on Unmask's model files.

It is built from PyTorch's own layers and shares nothing with the Go version,
which check_dit.py compares with it.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

MASK, WALL, OPEN, PATH = range(4)
TIME_FEATURES = 256


@dataclass(frozen=True)
class Config:
    """The published size, unless told otherwise."""

    width: int = 128
    heads: int = 4
    blocks: int = 4


def waves(x: Tensor, size: int) -> Tensor:
    """For each value, size/2 sines and then as many cosines."""
    angles = x.double().unsqueeze(-1) / 10_000 ** torch.linspace(0, 1, size // 2 + 1, dtype=torch.float64)[:-1]
    return torch.cat([angles.sin(), angles.cos()], dim=-1)


def adapt(x: Tensor, shift: Tensor, scale: Tensor) -> Tensor:
    return torch.addcmul(shift, functional.layer_norm(x, x.shape[-1:], eps=1e-6), scale + 1)


class Block(nn.Module):
    def __init__(self, c: Config) -> None:
        super().__init__()
        self.heads = c.heads
        self.modulation = nn.Linear(c.width, 6 * c.width)
        self.qkv, self.out = nn.Linear(c.width, 3 * c.width, bias=False), nn.Linear(c.width, c.width)
        self.widen, self.narrow = nn.Linear(c.width, 4 * c.width), nn.Linear(4 * c.width, c.width)

    def forward(self, x: Tensor, when: Tensor) -> Tensor:
        m = self.modulation(when).chunk(6, dim=-1)
        q, k, v = self.qkv(adapt(x, m[0], m[1])).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        x = x + m[2] * self.out(functional.scaled_dot_product_attention(q, k, v).transpose(1, 2).flatten(2))
        fed: Tensor = self.narrow(functional.gelu(self.widen(adapt(x, m[3], m[4]))))
        x = x + m[5] * fed
        return x


class DiTModel(nn.Module):
    """Tokens [boards, rows, columns] and times [boards] to logits [boards, cells, 3]."""

    def __init__(self, config: Config = Config()) -> None:
        super().__init__()
        self.config = c = config
        self.embed = nn.Embedding(4, c.width)
        self.time_in, self.time_out = nn.Linear(TIME_FEATURES, c.width), nn.Linear(c.width, c.width)
        self.layers = [Block(c) for _ in range(c.blocks)]
        self.stack = nn.ModuleList(self.layers)
        self.modulation, self.head = nn.Linear(c.width, 2 * c.width), nn.Linear(c.width, 3)

    def forward(self, tokens: Tensor, times: Tensor) -> Tensor:
        x = self.embed(tokens.flatten(1))
        places = torch.cartesian_prod(torch.arange(tokens.shape[1]), torch.arange(tokens.shape[2]))
        x = x + waves(places.flip(1), self.config.width // 2).flatten(1).to(x.dtype)  # the column, then the row
        when = functional.silu(self.time_in(waves(times, TIME_FEATURES).to(x.dtype)))
        when = functional.silu(self.time_out(when)).unsqueeze(1)
        for block in self.layers:
            x = block(x, when)
        shift, scale = self.modulation(when).chunk(2, dim=-1)
        logits: Tensor = self.head(adapt(x, shift, scale))
        return logits

    def by_name(self) -> dict[str, Tensor]:
        """The parameters under their names in a model file."""
        named: dict[str, Tensor] = {"embed.weight": self.embed.weight}
        layers = {"time.in": self.time_in, "time.out": self.time_out, "modulation": self.modulation, "head": self.head}
        for i, b in enumerate(self.layers):
            named[f"blocks.{i}.attention.qkv.weight"] = b.qkv.weight
            layers[f"blocks.{i}.modulation"], layers[f"blocks.{i}.attention.out"] = b.modulation, b.out
            layers[f"blocks.{i}.feed.in"], layers[f"blocks.{i}.feed.out"] = b.widen, b.narrow
        for name, layer in layers.items():
            named[f"{name}.weight"], named[f"{name}.bias"] = layer.weight, layer.bias
        return named


def random_batch(boards: int, rows: int = 30, columns: int = 30) -> tuple[Tensor, Tensor, Tensor]:
    """Labels, tokens and times like a training batch's, though the labels are not paths."""
    labels = torch.randint(WALL, PATH + 1, (boards, rows, columns))
    times = torch.rand(boards)
    hidden = torch.rand(labels.shape) < (times * torch.pi / 2).sin().view(-1, 1, 1)
    return labels, labels.masked_fill(hidden & (labels != WALL), MASK), times


def dit_loss(logits: Tensor, labels: Tensor, tokens: Tensor) -> Tensor:
    """Mean cross-entropy over the batch's masked cells."""
    targets = torch.where(tokens == MASK, labels - WALL, -1)
    return functional.cross_entropy(logits.flatten(0, 1), targets.flatten(), ignore_index=-1)
