"""The hooks for a parser cache, which a host may set. With none, each run builds the parser."""

from collections.abc import Callable

recall: Callable[[str], bytes | None] | None = None
keep: Callable[[str, bytes], None] | None = None
