"""The book: the chapters and docs/ gathered as Markdown pages, and set by Sphinx."""

import re
import shutil
from pathlib import Path
from typing import Any

from sphinx.cmd.build import build_main

from . import cells
from .files import DATA, DOCS, files_in, mirror
from .running import figures


def write_book(chapters: dict[str, Any], build: Path) -> None:
    """Write every page into build/html. A warning from Sphinx stops the build."""
    pages = {path.name: path.read_text(encoding="utf-8") for path in DOCS.glob("*.md")}
    pages |= {f"{name}.md": chapter_page(name, notebook) for name, notebook in chapters.items()}
    pages |= {f"parts/{name}.md": part for name, part in _parts(chapters).items()}
    contents = {name: _relinked(text).encode() for name, text in pages.items()}
    contents |= {path.name: path.read_bytes() for path in DOCS.glob("*.png")}
    contents |= {f"data/{path.name}": path.read_bytes() for path in files_in(DATA)}
    mirror(build / "source", contents)
    for page in (build / "html").glob("*.html"):  # each lists the others, so all are set again
        page.unlink()
    folders = [build / "source", build / "html", "-c", DOCS, "-d", build / "doctrees"]
    if build_main([*map(str, folders), "--fail-on-warning", "--quiet"]):
        shutil.rmtree(build / "doctrees", ignore_errors=True)  # or it would not warn next time
        raise SystemExit("Sphinx could not set the book cleanly: see above.")


def chapter_page(name: str, notebook: Any) -> str:
    """One chapter, with links to its notebook, its data and its slides under the title."""
    code = "".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    data = [path.name for path in files_in(DATA) if path.name in code]
    links = cells.TEMPLATES.get_template("chapter-links.html").render(name=name, data=data)
    heading, _, body = "\n\n".join(map(_cell, notebook.cells)).partition("\n")
    return f"{heading}\n\n{links}\n\n{body}\n"


def _cell(cell: Any) -> str:
    if cell.cell_type != "code":
        return cells.prose(cell)
    shown = cells.outputs(cell)
    if cells.draws(cell):
        return f"{shown}\n\n{_folded('Code for this picture', cell.source)}"
    if "import cfguide as cf" in cell.source and not shown:
        return _folded("Imports and set-up", cell.source)
    # Only a kernel can check an answer, and a bare `answer = ...` adds nothing to the question.
    code = re.sub(r"(?m)^cf\.check\(.*\)$", "", cell.source).strip()
    is_blank = re.fullmatch(r"(\w+ = \.\.\.( +#.*)?)?", code)
    return cells.boxed("cell", shown if is_blank else f"{cells.fenced(code)}\n\n{shown}")


def _folded(summary: str, code: str) -> str:
    opening = f'<details class="aside"><summary>{summary}</summary>'
    return f"{opening}\n\n{cells.fenced(code)}\n\n</details>"


def _parts(chapters: dict[str, Any]) -> dict[str, str]:
    """What the pages in docs/ include from the chapters, so that it is written only once."""
    everything = [cell for notebook in chapters.values() for cell in notebook.cells]
    shown = [figure for cell in everything for figure in figures(cell.get("outputs", []))]
    explorer = next(figure for figure in shown if figure["controls"])
    sheet = re.search(r"(?ims)^## [^\n]*formula sheet[^\n]*\n(.*?)^##? ", _prose(everything))
    if not sheet:
        raise SystemExit('No chapter has a section with "formula sheet" in its heading.')
    contents = [
        {"name": name, "title": cells.title(notebook), "sections": _sections(notebook)}
        for name, notebook in chapters.items()
    ]
    return {
        "picture": cells.figure(shown[0]),
        "explorer": cells.figure(explorer),
        "formulas": re.sub(r"(?m)^###", "##", sheet[1]),
        "contents": cells.TEMPLATES.get_template("contents.html").render(chapters=contents),
    }


def _sections(notebook: Any) -> list[str]:
    return re.findall(r"(?m)^## (?!Exercises|What to remember|Credit)(.*)", _prose(notebook.cells))


def _prose(among: list[Any]) -> str:
    return "\n\n".join(cells.prose(cell) for cell in among if cell.cell_type == "markdown")


def _relinked(markdown: str) -> str:
    """Links to notebooks lead to their pages. The project's other files are not in the site."""
    markdown = cells.CHAPTER_LINK.sub(lambda m: f"]({m[1]}.md{(m[2] or '').lower()})", markdown)
    return re.sub(r"\[([^]]*)\]\(\.\./[^)]*\)", r"\1", markdown)
