from golfc.host.disk import read_source
from golfc.syntax.formatter import format_source
from golfc.syntax.parser import parse
from tests.helpers import ROOT


def test_every_golf_file_is_formatted():
    """Except the bad cases that do not parse, and the corpus, which is frozen."""
    paths = [path for top in ("examples", "src", "tests") for path in (ROOT / top).rglob("*.golf")]
    sources = [read_source(path) for path in paths if "corpus" not in path.relative_to(ROOT).parts]
    assert len(sources) > 50
    readable = [s for s in sources if "bad" not in s.name or not parse(s)[1]]
    assert [source.name for source in readable if format_source(source) != source.text] == []
