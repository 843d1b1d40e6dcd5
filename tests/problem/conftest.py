from pathlib import Path

import pytest


@pytest.fixture
def lay(tmp_path, monkeypatch):
    """Writes files into a new current folder. One given by name alone holds that name."""
    monkeypatch.chdir(tmp_path)

    def write(*names):
        for item in names:
            files = item if isinstance(item, dict) else {name: name for name in item.split()}
            for name, content in files.items():
                path = Path(name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Path()

    return write
