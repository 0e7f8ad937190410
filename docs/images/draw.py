"""Makes the manual's pictures again: `python docs/images/draw.py`, with Pillow, and `gridford` on the path.

A page that shows `images/NAME.webp` also shows the command that draws `NAME.png`.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

IMAGES = Path(__file__).resolve().parent
ROOT = IMAGES.parents[1]
# A command, with the lines that continue it.
COMMAND = re.compile(r"^\$ (?:gridford|cargo run --release --) (.*(?:\n> .*)*)", re.MULTILINE)
# Labels stay sharp, and shaded relief takes a tenth of the bytes of a PNG.
QUALITY = 70


def draw(name: str, page: str) -> None:
    (arguments,) = (it for it in COMMAND.findall(page) if f"--picture {name}.png" in it)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "examples").symlink_to(ROOT / "examples")
        command = "gridford " + arguments.replace("\n> ", "\n")
        subprocess.run(command, shell=True, check=True, cwd=folder, stdout=subprocess.DEVNULL)
        with Image.open(Path(folder, f"{name}.png")) as picture:
            picture.convert("RGB").save(IMAGES / f"{name}.webp", quality=QUALITY, method=6)


def main() -> None:
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        page = path.read_text(encoding="utf-8")
        for name in re.findall(r"images/(\w+)\.webp", page):
            draw(name, page)


if __name__ == "__main__":
    main()
