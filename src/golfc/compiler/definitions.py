"""Finds games and rules: in a file, in the libraries that it uses, and among the built-ins."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Literal

from golfc import limits, shipped
from golfc.budget import Budget
from golfc.compiler.lower_layer import lower_layer
from golfc.compiler.lowering import Lowering, expansion_budget
from golfc.compiler.source_map import Spanned
from golfc.diagnostics import Diagnostic, GolfError, Label, Source, Span
from golfc.files import NO_FILES, Files, folder_of, name_of, path_in, stem_of, suffix_of
from golfc.model import name_key
from golfc.syntax.parser import parse
from golfc.syntax.tree import Statement, Token, Tree

LayerKind = Literal["game", "rule"]
_FOLDERS: dict[LayerKind, Literal["games", "rules"]] = {"game": "games", "rule": "rules"}


@dataclass(eq=False)
class Definition:
    kind: LayerKind
    tree: Tree
    statement: Statement
    token: Token
    built_in: bool = False
    budget: Budget = field(default_factory=expansion_budget)

    @property
    def name(self) -> str:
        return name_key(self.token.text)

    @property
    def span(self) -> Span:
        """Its name, where it is defined."""
        return self.tree.span(self.token)

    @property
    def extends(self) -> Token | None:
        node = self.statement.node and self.statement.node.find("extends")
        return node.tokens("NAME")[0] if node else None

    @cached_property
    def is_whole(self) -> bool:
        return not self.lowered[1].diagnostics and self.statement.is_whole

    @cached_property
    def lowered(self) -> tuple[Spanned, Lowering]:
        lowering = Lowering(self.tree.source, self.budget)
        layer = lower_layer(lowering, self.statement, self.token)
        layer.value["built_in"] = self.built_in
        return layer, lowering


@cache
def built_in(kind: LayerKind, name: str) -> Definition | None:
    path = shipped.built_ins(_FOLDERS[kind]).get(name)
    if not path:
        return None
    tree, _ = parse(shipped.read(path))
    return Definition(kind, tree, tree.statements[0], tree.statements[0].tokens[1], built_in=True)


@dataclass
class Definitions:
    """The games and rules that a file can name."""

    # The file itself, then its libraries.
    trees: list[Tree] = field(default_factory=list)
    own: dict[tuple[LayerKind, str], Definition] = field(default_factory=dict)
    used_files: list[str] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    # A library could not be read, so a name that seems unknown may not be.
    incomplete: bool = False
    budget: Budget = field(default_factory=expansion_budget)

    def find(self, kind: LayerKind, name: str) -> Definition | None:
        """The author's own definition, or else the built-in one."""
        return self.own.get((kind, name_key(name))) or built_in(kind, name_key(name))

    def names(self, kind: LayerKind) -> list[str]:
        own = [name for its_kind, name in self.own if its_kind == kind]
        return list(dict.fromkeys([*own, *shipped.built_ins(_FOLDERS[kind])]))

    def base_of(self, game: Definition) -> Definition | None:
        """The game that this one extends."""
        if not game.extends:
            return None
        name = name_key(game.extends.text)
        is_built_in = game.built_in or name == game.name
        return built_in("game", name) if is_built_in else self.find("game", name)


def gather(source: Source, files: Files = NO_FILES) -> Definitions:
    """Parses a file and every library that it uses."""
    loader = _Loader(files)
    loader.load(source, files.identity(source.name))
    return loader.found


def library_named(source: Source, written: Token) -> str:
    return path_in(folder_of(source.name), written.string.replace("\\", "/"))


class _Loader:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.found = Definitions()
        self.seen: set[str] = set()
        # The files being read, each of which uses the next.
        self.reading: dict[str, str] = {}

    def load(self, source: Source, identity: str, used_at: Span | None = None) -> None:
        if (words := sum(tree.words for tree in self.found.trees)) > limits.WORDS:
            return
        tree, diagnostics = parse(source, words)
        self.found.incomplete |= words + tree.words > limits.WORDS
        self.found.trees.append(tree)
        self.found.diagnostics += diagnostics
        self.seen.add(identity)
        self.reading[identity] = name_of(source.name)
        # Libraries first, so that of two definitions the later is the one in the file that uses.
        for statement in tree.statements:
            if statement.kind == "use" and statement.node:
                self._use(tree, statement.node.tokens("STRING")[0])
            elif any(part.kind == "use" for part in (statement, *(statement.body or ()))):
                self.found.incomplete = True
        for statement in tree.statements:
            if statement.kind in ("game", "rule") and statement.node:
                kind: LayerKind = "game" if statement.kind == "game" else "rule"
                name = statement.node.tokens("NAME")[0]
                self._define(Definition(kind, tree, statement, name, budget=self.found.budget))
        del self.reading[identity]
        if used_at and any(statement.kind == "course" for statement in tree.statements):
            message = f"{source.name} holds a course, and only a library can be used."
            hint = "Move the games and rules to a file with no course, and use that from both."
            self._report("not-a-library", message, used_at, hint)

    def _use(self, tree: Tree, written: Token) -> None:
        path = library_named(tree.source, written)
        identity, span = self.files.identity(path), tree.span(written)
        if identity in self.reading:
            names = list(self.reading.values())[list(self.reading).index(identity) :]
            message = f"{names[0]} uses itself."
            if len(names) > 1:
                message = f"{names[0]} uses {', which uses '.join([*names[1:], names[0]])} again."
            hint = "That is a cycle: files cannot use each other in a circle. Remove this `use`."
            self._report("use-cycle", message, span, hint)
        elif identity in self.seen:
            return
        elif len(self.seen) >= limits.FILES:
            message = f"This is one file more than the limit of {limits.FILES} files."
            if all(found.message != message for found in self.found.diagnostics):
                self._report("past-limit", message, span, "Join some libraries into one.")
            self.found.incomplete = True
        else:
            self._read(path, identity, span)

    def _read(self, path: str, identity: str, span: Span) -> None:
        self.found.used_files.append(path)
        self.seen.add(identity)
        try:
            source = self.files.read(path)
        except GolfError as error:
            self.found.incomplete = True
            for refused in error.diagnostics:
                is_missing = refused.code == "file-not-found"
                hint = _where_to_look(path, self.files) if is_missing else refused.hint
                self.found.diagnostics.append(replace(refused, span=span, hint=hint))
        else:
            self.load(source, identity, span)

    def _define(self, definition: Definition) -> None:
        first = self.found.own.setdefault((definition.kind, definition.name), definition)
        if first is not definition:
            message = f"The {definition.kind} `{definition.name}` is defined twice."
            hint = "Give one of them another name, or remove it."
            others = (Label(first.span, "first defined here"),)
            self.found.diagnostics.append(
                Diagnostic("defined-twice", message, definition.span, hint, "again here", others)
            )

    def _report(self, code: str, message: str, span: Span, hint: str) -> None:
        self.found.diagnostics.append(Diagnostic(code, message, span, hint))


def _where_to_look(path: str, files: Files) -> str:
    from golfc.english import closest

    if any(name_key(stem_of(path)) in shipped.built_ins(folder) for folder in _FOLDERS.values()):
        return f"`{stem_of(path)}` is built in, so it needs no `use`."
    # Without their endings, which would make any two names look alike.
    listing = files.listing(folder_of(path)) or ()
    neighbours = {stem_of(name): name for name in listing if suffix_of(name) == ".golf"}
    if meant := closest(name_of(path).removesuffix(".golf"), neighbours):
        return f"Did you mean {neighbours[meant]}?"
    return "A library is looked for in the folder of the file that uses it. Check its name."
