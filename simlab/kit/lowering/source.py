"""A function's source, as a tree."""

import ast
import linecache
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

from simlab.kit.primitives import Refusal

_KIT = str(Path(__file__).parents[1])


def is_kits(file: str) -> bool:
    return file.startswith(_KIT)


def module_at(file: str) -> ast.Module:
    linecache.checkcache(file)
    return _parsed("".join(linecache.getlines(file)))


@cache
def _parsed(source: str) -> ast.Module:
    return ast.parse(source)


@cache
def _definitions(module: ast.Module) -> dict[tuple[str, int], list[Any]]:
    found: dict[tuple[str, int], list[Any]] = {}
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef):
            found.setdefault(
                (node.name, min([node.lineno, *(each.lineno for each in node.decorator_list)])), []
            ).append(node)
        elif isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
    return found


def tree_of(function: Any) -> Any:
    if "tree" not in vars(function):
        code = function.__code__
        found = _definitions(module_at(code.co_filename)).get((code.co_name, code.co_firstlineno))
        if not found:
            raise Refusal(f"The source of `{function.__name__}` is not in a file, so it cannot be compiled.")
        function.tree = next((node for node in found if _holds(node, code)), found[0])
    return function.tree


def _holds(node: Any, code: CodeType) -> bool:
    """Tells apart the lambdas of one line."""
    spans = {(line, start, end) for line, _, start, end in code.co_positions()}
    return isinstance(node, ast.Lambda) and (node.body.lineno, node.body.col_offset, node.body.end_col_offset) in spans


@cache
def assigned_in(node: ast.AST) -> frozenset[str]:
    """The names that it sets in its own scope."""
    found = {node.id} if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else set()
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.Lambda | ast.GeneratorExp | ast.ListComp | ast.FunctionDef):
            found |= assigned_in(child)
    return frozenset(found)


@cache
def yields(node: ast.AST) -> bool:
    return isinstance(node, ast.Yield | ast.YieldFrom) or any(map(yields, ast.iter_child_nodes(node)))


def body_of(tree: Any) -> list[ast.stmt]:
    """Without its docstring."""
    if isinstance(tree, ast.Lambda):
        return [ast.copy_location(ast.Return(tree.body), tree.body)]
    return list(tree.body[ast.get_docstring(tree) is not None :])
