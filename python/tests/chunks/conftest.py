import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster


@pytest.fixture(autouse=True)
def one_task_at_a_time():
    """Turns still take three chunks, as on three cores."""
    with dask.config.set(scheduler="synchronous", num_workers=3):
        yield


@pytest.fixture
def cut():
    def cut(array, rng):
        """Into chunks of random sizes, down to one cell."""
        ends = [np.unique([0, size, *rng.integers(0, size, rng.integers(0, 6))]) for size in array.shape]
        chunks = tuple(tuple(np.diff(axis).tolist()) for axis in ends)
        return (
            array.chunk(dict(zip(array.dims, chunks, strict=True)))
            if hasattr(array, "dims")
            else da.from_array(array, chunks, asarray=False)
        )

    return cut


@pytest.fixture
def watched():
    def watched(array, side):
        """A chunked array, and the list of the chunks that are read from it."""
        reads = []

        def read(block_id):
            reads.append(block_id)
            return array[block_id[0] * side :, block_id[1] * side :][:side, :side]

        chunks = da.core.normalize_chunks(side, array.shape)
        name = f"read-{id(reads)}"
        return da.map_blocks(read, chunks=chunks, meta=array[:0, :0], dtype=array.dtype, name=name), reads

    return watched


@pytest.fixture
def client():
    """Two worker processes on loopback."""
    addresses = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **addresses) as cluster, Client(cluster) as client:
        yield client
