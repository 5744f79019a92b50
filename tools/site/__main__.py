"""Build the book and the slides into docs/_build/html: `python -m tools.site`."""

from pathlib import Path

from ..notebooks import CHAPTERS
from .assets import copy_borrowed, copy_downloads
from .book import write_book
from .files import BUILD, files_in
from .running import run_all
from .slides import write_decks


def build_site(notebooks: list[Path], build: Path) -> None:
    """Build build/html. What lies beside it lets the next build skip what has not changed."""
    site, chapters = build / "html", run_all(notebooks, build)
    print("Setting the slides and the book", flush=True)
    copy_borrowed(site / "_static" / "vendor")
    copy_downloads(notebooks, site / "notebooks")
    write_decks(chapters, site / "slides")
    write_book(chapters, build)
    megabytes = sum(path.stat().st_size for path in files_in(site)) / 1e6
    print(f"Built {megabytes:.0f} MB. Open {(site / 'index.html').as_uri()}")


if __name__ == "__main__":
    build_site(CHAPTERS, BUILD)
