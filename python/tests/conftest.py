from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]


@pytest.fixture
def repository(monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    return REPOSITORY


@pytest.fixture
def shared():
    """The public data that lies beside the repository."""
    folder = REPOSITORY.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("it needs ../shared/data")
    return folder
