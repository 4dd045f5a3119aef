"""The mutants that are planted from inside: one small change each, in code that the op runs."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.util import decode_source
from pathlib import Path
from types import CodeType
from typing import Any

from opcheck.audit.mutants import Mutant
from opcheck.audit.source_edits import variations
from opcheck.audit.sources import Sources

_INSTALLED = Path(__file__).parents[2]  # the folder that holds this package
_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
# Cases are valid calls, so what only refuses invalid ones is no part of what they can show.
_GUARDS = (ast.Raise, ast.Assert)
# These say little without what stands around them.
_PIECES = (ast.Constant, ast.Slice, ast.Tuple, ast.UnaryOp)
_WITHOUT_EFFECT = ("annotation", "returns", "decorator_list", "type_params")


@dataclass(frozen=True)
class _Site:
    parent: ast.AST
    field: str
    index: int | None
    node: Any
    context: ast.AST  # what is shown of it

    def put(self, node: ast.AST) -> None:
        if self.index is None:
            setattr(self.parent, self.field, node)
        else:
            getattr(self.parent, self.field)[self.index] = node

    def text(self, node: ast.AST) -> str:
        self.put(node)
        text = ast.unparse(node if self.context is self.node else self.context)
        self.put(self.node)
        return text


def source_mutants(sources: Sources) -> list[Mutant]:
    """For the functions that `sources` has seen called, and the constants that those name."""
    names = {name for code in sources.called for name in code.co_names}
    files = {code.co_filename for code in sources.called} | sources.imported
    return [mutant for file in sorted(files) for mutant in _mutants_in(file, sources, names)]


def _mutants_in(file: str, sources: Sources, names: set[str]) -> Iterator[Mutant]:
    text = decode_source(Path(file).read_bytes())
    tree, lines = ast.parse(text), text.split("\n")
    called = [code for code in sources.called if code.co_filename == file]
    bases = [base for base in (Path.cwd(), _INSTALLED) if Path(file).is_relative_to(base)]
    shown = str(Path(file).relative_to(bases[0])) if bases else file
    for site in _sites(tree, tree, False, _Reach(called, names)):
        before = site.text(site.node)
        line = getattr(site.node, "lineno", 0)
        changes = {site.text(node): node for node in variations(site.node)}
        for after, node in changes.items():
            yield Mutant(
                "source",
                f"`{before}` becomes `{after}`",
                load=partial(_load, sources, file, tree, site, node),
                file=shown,
                line=line,
                source=lines[line - 1].strip(),
            )


def _load(
    sources: Sources, file: str, tree: ast.Module, site: _Site, node: ast.AST
) -> Callable[..., Any]:
    for part in ast.walk(node):
        if not hasattr(part, "col_offset"):
            ast.copy_location(part, site.node)
    site.put(node)
    try:
        return sources.load(compile(tree, file, "exec"))
    finally:
        site.put(site.node)


@dataclass(frozen=True)
class _Reach:
    called: list[CodeType]
    names: set[str]

    def calls(self, function: ast.FunctionDef | ast.Lambda) -> bool:
        if isinstance(function, ast.FunctionDef):
            first = min([function.lineno, *(each.lineno for each in function.decorator_list)])
            return any((c.co_name, c.co_firstlineno) == (function.name, first) for c in self.called)
        # Several lambdas may share a line, so the column of a part of the body has to tell.
        starts = {
            (n.lineno, n.col_offset) for n in ast.walk(function.body) if isinstance(n, ast.expr)
        }
        lambdas = [code for code in self.called if code.co_name == "<lambda>"]
        return any((at[0], at[2]) in starts for code in lambdas for at in code.co_positions())

    def reads(self, statement: ast.AST) -> bool:
        stored = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
        return any(isinstance(each.ctx, ast.Store) and each.id in self.names for each in stored)


def _sites(parent: ast.AST, shown: ast.AST, is_live: bool, reach: _Reach) -> Iterator[_Site]:
    for field, value in ast.iter_fields(parent):
        for index, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if not isinstance(node, ast.AST) or field in _WITHOUT_EFFECT or _is_idle(node):
                continue
            is_reached = is_live
            if isinstance(node, _FUNCTIONS):
                is_reached = reach.calls(node)
            elif isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(parent, ast.Module):
                is_reached = reach.reads(node)
            is_piece = isinstance(node, _PIECES) and isinstance(shown, ast.expr | ast.keyword)
            context = shown if is_piece else node
            if is_reached and next(variations(node), None):
                yield _Site(parent, field, index, node, context)
            yield from _sites(node, context, is_reached, reach)


def _is_idle(node: ast.AST) -> bool:
    if isinstance(node, ast.If) and not node.orelse:
        return all(isinstance(each, _GUARDS) for each in node.body)
    return isinstance(node, _GUARDS) or (isinstance(node, ast.keyword) and node.arg == "strict")
