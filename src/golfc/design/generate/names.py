"""Names for a course and its holes, taken from what is really on the ground."""

from collections.abc import Iterator, Sequence
from itertools import product

from golfc.design.generate.land import Corridor, Land
from golfc.design.generate.masks import grown, patches
from golfc.design.generate.palette import SAND, TREES, WATER
from golfc.design.generate.random_source import RandomSource
from golfc.design.generate.request import Country
from golfc.english import listed

_WILDLIFE = (
    "Alder Ash Badger Beacon Birch Bracken Bramble Cedar Curlew Elder Falcon Fern Foxglove Hare "
    "Hawthorn Hazel Holly Juniper Kestrel Lark Linden Maple Marten Osprey Otter Plover Raven "
    "Rowan Sorrel Teal Thistle Willow Wren Yarrow"
)
_PLACES = _WILDLIFE.split()
_SPOTS = ("Rise", "Hollow", "Reach", "Walk", "Gate", "Knoll", "Field", "View")
_NAMES = {
    "first": "Outset, Away, First Light, Overture, Send-Off, Good Morning",
    "last": "Home, Homeward, Last Orders, Journey's End, Sundown, Nightcap",
    "carry": "The Ford, Stepping Stones, Leap of Faith, The Ferry, Splash, Wet Feet, The Crossing",
    "shore": "Heron, Kingfisher, Waterside, The Cape, Reeds, Moorhen, Mirror, Boathouse",
    "dogleg": "The Elbow, Shepherd's Crook, Boomerang, The Sickle, Hook, Horseshoe, The Corner",
    "snake": "Serpent, The Adder, Meander, Switchback, Zigzag",
    "sand": "Sahara, The Pots, Sandpiper, Hourglass, The Quarry, Spectacles, Bucket and Spade",
    "trees": "The Avenue, Cathedral, Woodpecker, The Narrows, Needle's Eye, The Glade, Tall Timber",
    "short": "Thimble, The Wee One, Short Shrift, Button, Pocket, Tiddler",
    "long": "Long Acre, The Long Haul, Far and Sure, Marathon, Furlong, Horizon",
    "plain": "Plain Sailing, The Meadow, Skylark, Bowling Green, The Paddock, Breather, Clover",
}


def course_title(country: Country, random: RandomSource) -> str:
    return f"{random.pick(_PLACES)} {random.pick(country.titles)}"


def hole_names(holes: Sequence[dict[str, str]], random: RandomSource) -> Iterator[str]:
    """A name for each hole, from its traits. None is given twice."""
    left = {trait: random.shuffled(names.split(", ")) for trait, names in _NAMES.items()}
    spare = random.shuffled(map(" ".join, product(_PLACES, _SPOTS)))
    used: list[str] = []
    ends = {1: ["first"], len(holes): ["last"]} if len(holes) > 2 else {}
    for number, traits in enumerate(holes, 1):
        choices = ends.get(number, []) + (sorted(traits, key=used[-4:].count) or ["plain"])
        if trait := next((trait for trait in choices if left[trait]), None):
            used.append(trait)
        yield (left[trait] if trait else spare).pop()


def description(traits: dict[str, str]) -> str:
    text = listed(phrase for phrase in traits.values() if phrase) or "open and straightforward"
    return f"{text[0].upper()}{text[1:]}."


def traits_of(land: Land, hole: Corridor) -> Iterator[tuple[str, str]]:
    """What marks a hole out, most striking first, each with a phrase that describes it."""
    water, (_, turn) = land.where(WATER), hole.corner
    if (water & (hole.off < 0.6)).any():
        yield "carry", "water to carry"
    elif (water & grown(hole.green)).any():
        yield "shore", "water by the green"
    elif (water & grown(hole.fairway)).sum() >= 4:
        yield "shore", "water beside the fairway"
    if hole.plan.bend == "snake" and abs(turn) > 1.2:
        yield "snake", "a double bend"
    elif abs(turn) > 2.5:
        yield "dogleg", f"a dogleg {'right' if turn > 0 else 'left'}"
    near = (hole.off < hole.width + 2) | grown(hole.green)
    if len(list(patches(land.where(SAND) & near & ~land.others(hole)))) >= 4:
        yield "sand", "plenty of sand"
    if (land.where(TREES) & near).sum() >= hole.length * 1.2:
        yield "trees", "trees close by"
    if hole.par != 4:
        yield "short" if hole.par < 4 else "long", ""
