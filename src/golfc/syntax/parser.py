"""Reads a whole file into a tree, and reports every syntax error in it."""

from golfc.diagnostics import Diagnostic, Source, Span
from golfc.syntax import grammar
from golfc.syntax.blocks import group
from golfc.syntax.scanner import scan
from golfc.syntax.tree import Context, Node, Statement, Tree


def parse(source: Source) -> tuple[Tree, list[Diagnostic]]:
    scanned = scan(source)
    statements, unpaired = group(source, scanned.tokens)
    diagnostics = scanned.diagnostics + unpaired

    def block(body: list[Statement], context: Context) -> None:
        for s in body:
            node = grammar.match(context, s.tokens, has_body=s.body is not None)
            if isinstance(node, Node):
                s.node, s.kind = node, node.data
                if s.body:
                    block(s.body, grammar.BODIES[s.kind])
            else:
                span = Span(source, s.start, s.head_end)
                diagnostics.append(Diagnostic("syntax", "This cannot be read.", span))

    block(statements, "in_file")
    return Tree(source, statements, scanned.comments), diagnostics
