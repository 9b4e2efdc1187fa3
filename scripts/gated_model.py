"""The network of sokoban-small in PyTorch, for speed.py to time."""

import torch
from torch import Tensor, nn
from torch.nn import functional

SIDE, TILES, PIECES = 8, 7, 3


def convolve(conv: nn.Conv2d, x: Tensor) -> Tensor:
    """Boards stay [boards, rows, columns, channels], which PyTorch convolves fastest."""
    y: Tensor = conv(x.permute(0, 3, 1, 2))
    return y.permute(0, 2, 3, 1)


def norm(x: Tensor) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:])


class Block(nn.Module):
    def __init__(self, c: int) -> None:
        super().__init__()
        self.mean, self.gate = nn.Linear(c, c), nn.Linear(c, c)
        self.conv, self.out = (nn.Conv2d(c, c, 3, padding=1, bias=False) for _ in range(2))

    def forward(self, x: Tensor, n: Tensor) -> Tensor:
        near = convolve(self.conv, n) + self.mean(n.mean(dim=(1, 2), keepdim=True))
        return x + convolve(self.out, near.relu() * self.gate(n))


class GatedModel(nn.Module):
    """Tokens [boards, 8, 8] to the last heads' logits and, in training, the early heads'."""

    def __init__(self, channels: int = 48, blocks: int = 12, early: int = 2) -> None:
        super().__init__()
        c, self.early_block = channels, early
        self.stem, self.counts = nn.Conv2d(TILES + 1, c, 3, padding=1, bias=False), nn.Linear(TILES + 1 + PIECES, c)
        self.position = nn.Parameter(torch.zeros(SIDE, SIDE, c))
        self.blocks = nn.ModuleList(Block(c) for _ in range(blocks))
        self.early, self.last = nn.Linear(c, TILES + PIECES), nn.Linear(c, TILES + PIECES)

    def forward(self, tokens: Tensor) -> list[Tensor]:
        planes = functional.one_hot(tokens, TILES + 1).float()
        counts = functional.pad(planes.mean(dim=(1, 2), keepdim=True), (0, PIECES))
        x = convolve(self.stem, planes) + self.counts(counts) + self.position
        n = early = norm(x)
        for i, block in enumerate(self.blocks, 1):
            x = block(x, n)
            n = norm(x)
            if i == self.early_block:
                early = n
        logits = [self.last(n), self.early(early)] if self.training else [self.last(n)]
        return [y.flatten(1, 2) for y in logits]


def gated_loss(outputs: list[Tensor], tiles: Tensor) -> Tensor:
    """The same kinds of term as in training, on arbitrary targets."""
    loss = torch.zeros(())
    for logits in outputs:
        loss = loss + functional.cross_entropy(logits[..., :TILES].flatten(0, 1), tiles.flatten())
        loss = loss + functional.cross_entropy(logits[..., TILES:], tiles[:, :PIECES])
    return loss


def orthogonalise(gradients: Tensor) -> Tensor:
    """Muon's five Newton-Schulz steps on a stack of matrices, in float32: bfloat16 is far slower on most CPUs."""
    x: Tensor = gradients / (gradients.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315), x, beta=3.4445)
    return x
