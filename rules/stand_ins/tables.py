from rules.corruption import Severity
from rules.edge import Edge
from rules.tables import Role, Row, Table

_GOOD, _BAD = Edge.ADVANTAGE, Edge.DISADVANTAGE

# fmt: off
# name, signs, effect, and what the effect does to tests: ability ("" is all), modifier, edge
_STIGMAS: list[tuple[str, str, str, str, int, str]] = [
    ("Frostless Breath", "Your breath no longer clouds.",
     "Those who notice will not share a tent with you.", "", 0, ""),
    ("Sooted Nails", "Black creeps up from the quick and will not scrub off.",
     "Traders ask you to put your coins down, not hand them over.", "", 0, ""),
    ("Shy Flame", "Candles lean away as you pass.",
     "You are never asked to keep the fire.", "", 0, ""),
    ("Trackless", "Snow closes over your footprints at once.",
     "Nobody can follow you, friends included.", "", 0, ""),
    ("Kennel Dread", "Sled dogs flatten their ears and whine.",
     "No tame beast will pull or carry you.", "", 0, ""),
    ("Second Voice", "A whisper repeats your last word.",
     "-1 to CHA tests.", "CHA", -1, ""),
    ("Wooden Fingers", "Your hands are white to the wrist, and click when they bend.",
     "-1 to DEX tests.", "DEX", -1, ""),
    ("Ash Tongue", "Your mouth is grey, and food tastes of cinders.",
     "-1 to CON tests.", "CON", -1, ""),
    ("Drifted Memory", "Rime forms at your temples when you think hard.",
     "-1 to INT tests.", "INT", -1, ""),
    ("Far Bells", "You tilt your head at sounds that nobody else hears.",
     "-1 to WIS tests.", "WIS", -1, ""),
    ("Slack Sinew", "Your arms hang a little too long.",
     "-1 to STR tests.", "STR", -1, ""),
    ("Owl's Pupils", "Your eyes are all pupil, and you rarely blink.",
     "Snow-glare blinds you unless you go veiled by day.", "", 0, ""),
    ("Borrowed Face", "Your reflection is of someone who died in the cold.",
     "Their kin know the face, and want answers.", "", 0, ""),
    ("Brittle Bones", "Your joints creak like lake ice.",
     "-2 to STR tests.", "STR", -2, ""),
    ("Sleepless Watcher", "Your eyes stay open while you sleep, and follow things.",
     "-2 to WIS tests.", "WIS", -2, ""),
    ("Grave Chill", "Water skins over with ice in your cup. Your lips are blue.",
     "Disadvantage on CHA tests.", "CHA", 0, _BAD),
    ("Dragging Shade", "The dark at your heels is heavy, and snags on things.",
     "Disadvantage on DEX tests.", "DEX", 0, _BAD),
    ("Slow Heart", "Your pulse comes twice a minute. Cuts ooze instead of bleeding.",
     "Disadvantage on CON tests.", "CON", 0, _BAD),
    ("Beacon", "A dim violet glow shows under your ribs.",
     "The Fleshless always know where you are.", "", 0, ""),
    ("Half Gone", "Lamplight shows through you. Your voice comes from far off.",
     "-1 to all tests.", "", -1, ""),
]

_TARRING: dict[Severity, list[tuple[str, str, str, str, int, str]]] = {
    Severity.MILD: [
        ("Pitch Tears", "You weep black, and it stains.",
         "You cannot hide grief or fear.", "", 0, ""),
        ("Tarred Palms", "Whatever you hold for long comes away smudged.",
         "Anyone can tell what you have handled.", "", 0, ""),
        ("Smoke Scent", "You smell of a fire put out long ago.",
         "Hunting beasts find you first.", "", 0, ""),
        ("Inked Veins", "Dark lines branch across your throat.",
         "-1 to CHA tests.", "CHA", -1, ""),
    ],
    Severity.MODERATE: [
        ("Resin Joints", "Something thick has settled in your knees.",
         "-2 to DEX tests.", "DEX", -2, ""),
        ("Black Cough", "You bring up tar on cold mornings.",
         "-2 to CON tests.", "CON", -2, ""),
        ("Spring-Shy", "Rime-springs cloud when you drink.",
         "Their keepers turn you away.", "", 0, ""),
        ("Night Counsel", "You mutter in your sleep, and something answers.",
         "Advantage on INT tests.", "INT", 0, _GOOD),
    ],
    Severity.SEVERE: [
        ("Sealed Eye", "One eye has set hard and glossy.",
         "Disadvantage on WIS tests.", "WIS", 0, _BAD),
        ("Running Features", "Your face softens and slides near a fire.",
         "Disadvantage on CHA tests.", "CHA", 0, _BAD),
        ("Walking Dusk", "It is always evening within ten paces of you.",
         "No town lets you stay the night.", "", 0, ""),
        ("More Tar Than Flesh", "You leave a black print wherever you sit.",
         "-2 to all tests.", "", -2, ""),
    ],
}
# fmt: on

_OUT_OF_ACTION = (
    Row(1, 1, "A Bad Scare", effect="You come round with snow in your mouth, and nothing worse."),
    Row(2, 2, "Spilled Pack", effect="One thing that you carried is lost in the drift."),
    Row(3, 3, "Cold in the Marrow", effect="Add Weakened to your sheet until you rest."),
    Row(4, 4, "Split Brow", effect="It heals into a scar that aches before storms."),
    Row(5, 5, "Frost-Taken", effect="You lose fingers or toes. Lower STR or DEX by 1."),
    Row(6, 6, "The Long Night", effect="You do not wake.", fatal=True),
)

TABLES = {
    Role.STIGMA: Table(
        "Stigma", "d20", tuple(Row(n, n, *row) for n, row in enumerate(_STIGMAS, 1))
    ),
    Role.TARRING: Table(
        "Tarring",
        "d12",
        tuple(
            Row(3 * n - 2, 3 * n, *row, part=severity)
            for severity, rows in _TARRING.items()
            for n, row in enumerate(rows, 1)
        ),
    ),
    Role.OUT_OF_ACTION: Table("Out of Action", "d6", _OUT_OF_ACTION),
}
