"""Tables that let a first journey be played with no preparation."""

from collections.abc import Iterable

from rules.stand_ins import events
from rules.stand_ins.classes import NAMES
from rules.tables import Row, Table

WEATHER = "Weather"
# The name of the table that a day on each ground rolls on, unless its leg names another.
EVENTS = {
    "light": "Events in Light",
    "open": "Events on open ground",
    "shade": "Events in Shade",
    "gloam": "Events in a Gloam",
}

# fmt: off
_WEATHER = (
    ("Soft and bright", "Icicles drip at noon. Hoods come down.", ""),
    ("Clear and still", "Smoke goes straight up, and a dog can be heard five miles off.", ""),
    ("Diamond dust", "The air glitters, and every light wears a ring.", ""),
    ("Green skies", "The aurora is bright enough to mend a harness by.", ""),
    ("Slow snow", "Big flakes, no wind. Tracks last an hour.", ""),
    ("Flat light", "Sky and ground are one grey, and slopes come as a surprise.", ""),
    ("Ground drift", "Snow streams past at knee height. Nobody has feet.", ""),
    ("Ice fog", "Everything grows white fur. Nothing can be seen beyond Nearby.", ""),
    ("Glaze", "Rain falls, and freezes where it lands.", ""),
    ("Flaying wind", "It finds every seam, and talk is done by signs.", ""),
    ("Iron cold", "Breath rustles as it freezes. Bare metal burns.",
     "Anyone without furs or a fire tests [[CON]] or takes [[d4 damage]]."),
    ("Whiteout", "You cannot see the hand that holds the rope.",
     "Wait a day, or the leader tests [[WIS -2]] to keep the way."),
)

_WEATHER_DOES = {
    "Ice fog": "-2 to initiative",
    "Glaze": "-2 to DEX tests",
    "Flaying wind": "-1 to attacks",
    "Iron cold": "-1 to CON tests",
    "Whiteout": "disadvantage on WIS tests",
}

_RUMOURS = (
    ("The moving spring", "A Rime-spring east of here is a mile further off every year.",
     "True. It is backing away from something."),
    ("Thinned oil", "The chandler waters his lamp oil.",
     "False. His scales are honest, and the nights are getting longer."),
    ("Two sets of tracks", "The post rider always comes in alone, and leaves two sets of tracks.",
     "True. She knows, and has grown fond of it."),
    ("A cure for tarring", "Nuns on the glacier can sweat the tar out of anyone.",
     "Half true. It has to go into someone else."),
    ("The warm cave", "Trappers know a cave where it is always summer, and ferns grow.",
     "True. The warmth is breath."),
    ("Husks cannot count", "Scatter seed behind you, and a Husk must stop to count it.",
     "False, and widely believed. Seed is dear."),
    ("The pay chest", "A garrison's whole pay lies on a sled, one day into the Shade.",
     "True: [[find: 4d6x10 coins|4d6x10 coins]]. The garrison is still guarding it."),
    ("The warden's daughter", "She walked into a Gloam, and came home without a mark on her.",
     "Something did. It is trying very hard to be good."),
    ("Wolves at the lamps", "Drift wolves have begun to sleep under the waylamps.",
     "True. They are afraid, and can be led."),
    ("A short cut", "The old canal runs dead straight under the ice, and saves three days.",
     "It saves two. The middle of it is a Gloam."),
    ("Snuffers in council", "One of the town's elders puts out lamps by night.",
     "False, but the one who spreads this does."),
    ("The sun's return", "A Wright in the north has built a mirror that will bring the dawn back.",
     "She has built it. It shows a dawn, and nobody knows whose."),
)

_FINDS = (
    ("A purse, frozen shut", "It holds [[find: 3d6 coins|a few coins]] and a milk tooth.", ""),
    ("Smoked char", "A bundle tied with red wool, as good as "
     "[[find: Rations Ud6|Rations Ud6]].", ""),
    ("Pitch torches", "[[find: Torches Ud6|Torches Ud6]], wrapped in a wedding shirt.", ""),
    ("A stoppered horn", "[[find: Lamp oil Ud4|Lamp oil Ud4]]. It smells of cloves.", ""),
    ("Snow goggles", "Carved from antler, with a second pair made for a child.", ""),
    ("A surgeon's roll", "[[find: Bandages Ud6|Bandages Ud6]], and a saw that has seen use.", ""),
    ("A quiver", "[[find: Arrows Ud8|Arrows Ud8]], each with the same name cut into "
     "the shaft.", ""),
    ("Half a map", "It shows a spring that is on no other, and is torn just short of the way in.",
     "The spring is real, [[d4+1]] days off the road."),
    ("Rime shards", "[[d4+1]] of them, humming faintly. A Wright pays 12 coins for each.", ""),
    ("A flask that sloshes", "[[find: Spring water Ud4|Spring water Ud4]], in cold that "
     "would split a stone.", ""),
    ("A diary", "The last page says only, “Do not let me in.”",
     "Its writer is a day behind the party, and very polite."),
    ("A sled pup", "Alive, furious, and about the size of a mitten.",
     "It growls at the Fleshless well before anyone can see them."),
    ("A warden's badge", "Brass, from a town that went dark.",
     "Toll wardens let its wearer pass, and ask for orders."),
    ("A good axe", "An [[find: Ice axe|Ice axe]], with a grip worn to someone else's hand.", ""),
    ("A silver lamp", "Too fine to use. It would fetch [[2d6x10]] coins.",
     "It was stolen from a shrine, and any Theurg knows it."),
    ("A sealed letter", "It is addressed to the next place on your road.",
     "It warns of something. [[Rumours]]"),
    ("An ember in a box", "It has not gone out, and it does not.",
     "It lights any fire. It dies if its bearer tells a lie."),
    ("A needle on a thread", "It swings away from north, and settles on something else.",
     "It points to the nearest Light."),
    ("A small black bell", "It has no clapper, and it rings.",
     "Cursed. Rung, it holds the Fleshless still for a round, at [[d4 corruption]]."),
    ("A tooth on a cord", "Long, black, and slightly warm.",
     "It is a [[find: Black tooth|Black tooth]], and cursed."),
)

_BYNAMES = (
    *("Wickwright", "Ninefingers", "of the Far Cache", "Sealsdaughter", "the Unthawed"),
    *("Longnight", "Dogwise", "Twice-Found", "Tallow", "of No Lamp", "Cairnbuilder", "the Late"),
    *("Skerry", "Coldiron", "Owes-the-Ferry", "Softstep", "the Younger", "Netmender", "Ashlock"),
    "Who Came Back",
)
_PLACES = (
    *("Tallow Gate", "Last Ember", "Widow's Floe", "Nine Lamps", "Skua Stack", "Kettle Spring"),
    *("The Blue Stair", "Hush", "Oxbone Pass", "Candlemouth", "The Drowned Mile", "Old Thaw"),
    *("Gannet Hythe", "Smokeless", "The Comb", "Farthing Light", "Knell Water", "Dogsleep"),
    *("The White Acre", "Turnback"),
)
_BEASTS = (
    *("Soot", "Biscuit", "Old Tooth", "Flurry", "Bishop", "Mitten", "Grudge", "Tansy", "Blubber"),
    *("Ember", "Nuisance", "Pilot", "Hob", "Sleet", "Duchess", "Knot", "Little Bear", "Moth"),
    *("Thimble", "North"),
)
# fmt: on


def _table(name: str, rows: Iterable[tuple[str, str, str]], *, no_repeats: bool = True) -> Table:
    numbered = tuple(
        Row(n, n, title, effect=seen, does=_WEATHER_DOES.get(title, ""), secret=secret)
        for n, (title, seen, secret) in enumerate(rows, 1)
    )
    return Table(name, f"d{len(numbered)}", numbered, no_repeats=no_repeats)


_NAMES = {
    "People": [f"{name} {byname}" for name, byname in zip(NAMES, _BYNAMES, strict=True)],
    "Places": _PLACES,
    "Beasts": _BEASTS,
}

TABLES = (
    _table(WEATHER, _WEATHER, no_repeats=False),
    _table(EVENTS["light"], events.LIGHT),
    _table(EVENTS["open"], events.OPEN),
    _table(EVENTS["shade"], events.SHADE),
    _table(EVENTS["gloam"], events.GLOAM),
    _table("Rumours", _RUMOURS),
    _table("Finds", _FINDS),
    Table(
        "Names",
        "d20",
        tuple(
            Row(n, n, name, part=part)
            for part, names in _NAMES.items()
            for n, name in enumerate(names, 1)
        ),
        no_repeats=True,
    ),
)
