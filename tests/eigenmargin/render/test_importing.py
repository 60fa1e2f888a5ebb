"""Each test needs a Python that has not yet imported Manim."""

import subprocess
import sys

OURS = "import eigenmargin.render.director\n"
LOADED = "import sys; print(*sorted({'scipy', 'networkx', 'bs4'} & set(sys.modules)))\n"
USES = """
from manim import *
import networkx

turned = Square().rotate(1, axis=UR)
ring = Graph([1, 2, 3], [(1, 2), (2, 3)], layout="circular").copy()
tree = Graph.from_networkx(networkx.balanced_tree(2, 2), layout="tree", root_vertex=0)
code = Code(code_string="x = 1  # one", language="python")
print([each.get_all_points().round(6).tolist() for each in (turned, ring, tree, code)])
"""


def output(program, folder):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def test_the_libraries_that_only_some_mobjects_need_are_not_imported(tmp_path):
    assert output(OURS + LOADED, tmp_path).split() == []
    assert output("import manim\n" + LOADED, tmp_path).split() == ["bs4", "networkx", "scipy"]


def test_those_mobjects_are_as_in_stock_manim(tmp_path):
    assert output(OURS + USES, tmp_path) == output(USES, tmp_path) != ""


def test_a_plugin_gets_the_real_libraries(tmp_path):
    (tmp_path / "plugin.py").write_text(
        "import networkx\nclass Mine(networkx.Graph): ...\nprint(Mine([(1, 2)]).size())"
    )
    (installed := tmp_path / "plugin-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: plugin\nVersion: 1")
    (installed / "entry_points.txt").write_text("[manim.plugins]\nplugin = plugin")
    assert output(f"import sys; sys.path.append({str(tmp_path)!r})\n{OURS}", tmp_path) == "1\n"
