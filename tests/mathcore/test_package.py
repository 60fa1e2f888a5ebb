import doctest
import subprocess
import sys
from pathlib import Path

import mathcore

PAGE = Path(__file__).parents[2] / "docs/mathcore.md"


def test_examples_in_the_docs_run():
    # A blank line ends an expected output, where the closing fence would be taken as part of it.
    text = PAGE.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, PAGE.name, str(PAGE), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > 0
    assert failed == 0


def test_docs_name_every_function():
    text = PAGE.read_text(encoding="utf-8")
    assert [name for name in mathcore.__all__ if name.islower() and name not in text] == []


def test_everyday_use_imports_nothing_slow():
    script = """
import sys, mathcore
X, y = [[0, 0], [1, 2], [2, 1]], [-1, 1, 1]
mathcore.pca(X), mathcore.fit_svm(X, y), mathcore.separability(X, y)
print(*{name.partition(".")[0] for name in sys.modules})
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert loaded & {"numpy", "scipy", "manim", "sklearn", "scenes"} == {"numpy"}
