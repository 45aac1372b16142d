import ast
from graphlib import TopologicalSorter

from support import REPOSITORY

STAGES = (
    "settings manifest fetchers cleaners builder audit baseline report pipeline commands __main__".split()
)


def imports():
    """The project's modules that each module imports, inside functions too."""
    paths = {
        ".".join(path.relative_to(REPOSITORY).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (REPOSITORY / "corpusbuilder").rglob("*.py")
    }
    del paths["corpusbuilder"]
    graph = {}
    for module, path in paths.items():
        nodes = [
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)
        ]
        names = ((node.module, f"{node.module}.{alias.name}") for node in nodes for alias in node.names)
        graph[module] = {inner if inner in paths else outer for outer, inner in names} & paths.keys()
    return graph


def stage(module):
    """Modules beside the stage folders are the ground floor."""
    name = module.split(".")[1]
    return STAGES.index(name) if name in STAGES else -1


def test_no_stage_imports_a_later_one():
    assert [(a, b) for a, imported in imports().items() for b in imported if stage(b) > stage(a)] == []


def test_no_modules_import_each_other():
    graph = imports()
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)
