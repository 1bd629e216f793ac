"""The examples in the docs and docstrings print what they show."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

import plain


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_page(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "data").symlink_to(plain.DATA)
    monkeypatch.chdir(tmp_path)
    text = (plain.ROOT / page).read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"^```pycon\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    )
    assert results.attempted > 0
    assert results.failed == 0


def test_docstrings() -> None:
    results = doctest.testmod(importlib.import_module("breadth"))
    assert results.attempted >= 5
    assert results.failed == 0
