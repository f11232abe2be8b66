"""The words that scorecards use, in the languages that they are most often printed in."""

import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """A word without its case and accents."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(*lines: str) -> frozenset[str]:
    return frozenset(fold(word) for line in lines for word in line.split())


# Where these head a card, its lengths are in metres unless it says otherwise.
METRIC_HOLE = _words(
    "loch löcher bahn spielbahn trou trous hoyo hoyos buca buche buraco hål hul hull reikä väylä",
    "jamka dołek лунка",
)
HOLE = METRIC_HOLE | _words("hole holes holeno holenum holenumber holenr ホール 홀 洞 球洞")
NUMBER = _words("# no nr num number n nº numero nummer h")
PAR = _words("par pars holepar parvalue пар パー 파 标准杆")
# How hard the holes played, which stands in for a stroke index where the card has none.
RANK = _words("rank ranking difficulty")
INDEX = RANK | _words(
    "si hcp hcap hdcp hdcap hdc hcps hdp hc hcpi hndcp handicap handicaps index indexes indices",
    "handi idx ind indx strokeindex holehandicap stroke allocation vorgabe vorg vgb indice indeks",
    "ventaja hándicap slagindex индекс гандикап ハンディ ハンディキャップ 핸디캡",
)
YARDS = _words("yards yard yds yd y yardage yardages yrds yardas verges ヤード 야드 码")
METRES = _words(
    "m metres meters metre meter mtrs mtr mts metros metri metrit metrage meterage metry метры м",
    "メートル 미터 米",
)
LENGTH = _words(
    "length lengths len distance distances dist länge laenge entfernung distanz longueur",
    "distancia longitud distanza lunghezza lengte afstand längd længde lengde pituus délka длина",
    "距離 거리",
)
NAME = _words("name names holename nom nombre nome naam namn navn nimi title")
TEE = _words(
    "tee tees teebox teeset teename box marker markers colour color abschlag abschläge départ",
    "départs repère repères salida barras partenza tii",
)
COURSE = _words(
    "course courses coursename club clubname facility venue layout platz parcours campo percorso",
    "baan bana nine loop",
)
GENDER = _words("gender sex")
UNIT = _words("unit units uom measure measurement")
MEN = _words(
    "men mens man male gents gent gentlemen herren hommes messieurs caballeros uomini heren herr",
    "herrar",
)
WOMEN = _words(
    "ladies lady ladys women womens woman womans female damen dames femmes damas señoras donne",
    "dam damer",
)
# One letter is enough beside `par` or `index`.
MEN_INITIALS = _words("m h")
WOMEN_INITIALS = _words("l w f d")
FORWARD_TEES = _words("red rot rouge rouges rojo rojas rosso rossi rood röd rød forward front")
TEE_NAMES = (FORWARD_TEES | MEN | WOMEN) | _words(
    "black blue white yellow gold green silver orange purple bronze copper grey gray pink",
    "championship champion champ medal back middle regular member members tips tournament senior",
    "seniors junior juniors weiß gelb blau schwarz grün blanc blancs jaune jaunes bleu bleus noir",
    "noirs blanco blancas amarillo amarillas azul azules negras bianco bianchi giallo gialli wit",
    "geel blauw vit gul blå hvid hvit",
)
# What a card holds about a round or about its own keeping, and not about the course.
NOT_THE_COURSE = _words(
    "score scores gross net nett points pts stableford putts putt player players golfer partner",
    "strokes shots result id ids uuid key date time year minutes pace avg average mean vs diff",
    "over under gir fir fairway fairways penalty penalties elevation altitude lat lon lng latitude",
    "longitude depth width area drive drives driving carry cumulative running round rounds notes",
    "note comment comments initials signature received given spieler punkte datum unnamed to zip",
    "shot approach proximity remaining user",
)
RATINGS = _words("rating slope cr sr sss css rtg")
FILLER = _words("of the from in for per and set value s")
OUT = _words("out outward front aller ida ut ud uit raus vorne")
IN = _words("in inward back retour vuelta ind inn rein hinten")
TOTAL = _words(
    "total totals tot ttl totale totaal totalt sum summe summa gesamt ges yht subtotal итого 合計"
)
NINE = OUT | IN | _words("nine nines first second 9")
# Enough to tell which of the old encodings a card was saved in.
KNOWN = HOLE | PAR | INDEX | YARDS | METRES | LENGTH | TEE | TEE_NAMES | TOTAL
