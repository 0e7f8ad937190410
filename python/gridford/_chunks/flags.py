"""A flag or a number for each cell of a chunk, in little room. They come in runs, so they compress well."""

import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray


def packed(flags: NDArray[Any]) -> NDArray[np.uint8]:
    plain = np.packbits(flags) if flags.dtype == bool else np.ascontiguousarray(flags)
    return np.frombuffer(zlib.compress(plain.data, 1), np.uint8)


def unpacked(numbers: NDArray[np.uint8], shape: tuple[int, ...], dtype: Any = bool) -> NDArray[Any]:
    plain = np.frombuffer(zlib.decompress(numbers.tobytes()), np.uint8)
    if np.dtype(dtype).kind == "b":
        plain = np.unpackbits(plain, count=shape[0] * shape[1])
    return np.reshape(plain.view(dtype), shape)
