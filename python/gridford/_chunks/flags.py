"""A flag for each cell of a chunk, in little room. Flags come in runs, so they compress well."""

import zlib

import numpy as np
from numpy.typing import NDArray


def packed(flags: NDArray[np.bool_]) -> NDArray[np.uint8]:
    return np.frombuffer(zlib.compress(np.packbits(flags).data, 1), np.uint8)


def unpacked(numbers: NDArray[np.uint8], shape: tuple[int, ...]) -> NDArray[np.bool_]:
    bits = np.frombuffer(zlib.decompress(numbers.tobytes()), np.uint8)
    return np.unpackbits(bits, count=shape[0] * shape[1]).reshape(shape).view(bool)
