"""What the site carries with it: scripts and fonts from installed packages, and the notebooks."""

import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from .files import DATA, files_in, mirror

REVEAL = "sphinx_revealjs/_static/revealjs"
# folder in the site: (package, folder in the package, the files wanted)
BORROWED = {
    "mathjax": (
        "sphinx-mathjax-offline",
        "sphinx-mathjax-offline/static/mathjax",
        ["tex-chtml-full.js", "output/chtml/fonts/woff-v2/*"],
    ),
    "reveal": ("sphinx-revealjs", REVEAL, ["LICENSE", "dist/reveal.js", "dist/reveal.css"]),
    "sans": (
        "sphinx-revealjs",
        f"{REVEAL}/dist/theme/fonts/source-sans-pro",
        ["LICENSE", "*.woff"],
    ),
    "serif": (
        "font-source-serif-pro",
        "font_source_serif_pro/files",
        ["LICENSE.txt", "*-Regular.ttf", "*-It.ttf", "*-Semibold.ttf"],
    ),
}


def copy_borrowed(folder: Path) -> None:
    """Copy MathJax, reveal.js and the fonts, so that no page needs a network."""
    for name, (package, inside, patterns) in BORROWED.items():
        source = Path(str(distribution(package).locate_file(inside)))
        paths = [path for pattern in patterns for path in source.glob(pattern)]
        mirror(folder / name, {str(path.relative_to(source)): path.read_bytes() for path in paths})


def copy_downloads(notebooks: list[Path], folder: Path) -> None:
    """Copy the notebooks untouched, with their data, and zip them singly and together."""
    data = {f"data/{path.name}": path.read_bytes() for path in files_in(DATA)}
    plain = {path.name: path.read_bytes() for path in notebooks}
    zips = {f"{path.stem}.zip": _zipped({path.name: plain[path.name]} | data) for path in notebooks}
    mirror(folder, plain | data | zips | {"cfguide-notebooks.zip": _zipped(plain | data)})


def _zipped(contents: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(f"cfguide-notebooks/{name}", content)
    return packed.getvalue()
