"""Unmask's model files, as PyTorch tensors."""

import json
import struct
from pathlib import Path

import numpy as np
import torch
from torch import Tensor


def as_stored(name: str, t: Tensor) -> Tensor:
    """A view of a parameter as model files hold it: vectors as rows, weights as [in, out]."""
    if t.dim() == 1:
        return t.unsqueeze(0)
    return t if name.startswith("embed") else t.T  # PyTorch's embeddings are [in, out] already


def load(parameters: dict[str, Tensor], stored: dict[str, Tensor]) -> None:
    """Parameters named NAME#0, NAME#1… take the rows of NAME in turn."""
    left = dict(stored)
    with torch.no_grad():
        for name, parameter in parameters.items():
            view, whole = as_stored(name, parameter), name.partition("#")[0]
            view.copy_(left[whole][: len(view)])
            left[whole] = left[whole][len(view) :]


def store(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """The reverse of load."""
    parts: dict[str, list[Tensor]] = {}
    for name, t in tensors.items():
        parts.setdefault(name.partition("#")[0], []).append(as_stored(name, t))
    return {name: torch.cat(rows) for name, rows in parts.items()}


def read_safetensors(path: Path) -> tuple[dict[str, str], dict[str, Tensor]]:
    data = path.read_bytes()
    start = 8 + struct.unpack_from("<Q", data)[0]
    header = json.loads(data[8:start])
    metadata: dict[str, str] = header.pop("__metadata__")
    tensors = {}
    for name, entry in header.items():
        first, last = entry["data_offsets"]
        tensors[name] = torch.tensor(np.frombuffer(data[start + first : start + last], "<f4").reshape(entry["shape"]))
    return metadata, tensors


def write_safetensors(path: Path, metadata: dict[str, str], tensors: dict[str, Tensor]) -> None:
    header: dict[str, object] = {"__metadata__": metadata}
    body = bytearray()
    for name, t in tensors.items():
        first = len(body)
        body += t.detach().numpy().astype("<f4").tobytes()
        header[name] = {"dtype": "F32", "shape": list(t.shape), "data_offsets": [first, len(body)]}
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    path.write_bytes(struct.pack("<Q", len(text)) + text + body)
