"""The manual's snippets run, and every public name is documented with an example."""

import re

import pytest

import cfguide as cf
from tools.notebooks import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/contributing.md"])
def test_the_snippets_run(page):
    snippets = re.findall(r"(?s)```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"))
    assert snippets
    exec("\n".join(snippets), {})


@pytest.mark.parametrize("name", [name for name in cf.__all__ if not name.isupper()])
def test_a_public_name_has_an_example(name):
    assert ">>>" in getattr(cf, name).__doc__
