from rules.corruption import Severity
from rules.tables import Role, Row, Table

# fmt: off
# name, signs, effect, and what the effect does on a sheet
_STIGMAS: list[tuple[str, str, str, str]] = [
    ("Frostless Breath", "Your breath no longer clouds.",
     "Those who notice will not share a tent with you.", ""),
    ("Sooted Nails", "Black creeps up from the quick and will not scrub off.",
     "Traders ask you to put your coins down, not hand them over.", ""),
    ("Shy Flame", "Candles lean away as you pass.",
     "You are never asked to keep the fire.", ""),
    ("Trackless", "Snow closes over your footprints at once.",
     "Nobody can follow you, friends included.", ""),
    ("Kennel Dread", "Sled dogs flatten their ears and whine.",
     "No tame beast will pull or carry you.", ""),
    ("Second Voice", "A whisper repeats your last word.",
     "-1 to CHA tests.", "-1 to CHA tests"),
    ("Wooden Fingers", "Your hands are white to the wrist, and click when they bend.",
     "-1 to DEX tests.", "-1 to DEX tests"),
    ("Ash Tongue", "Your mouth is grey, and food tastes of cinders.",
     "-1 to CON tests.", "-1 to CON tests"),
    ("Drifted Memory", "Rime forms at your temples when you think hard.",
     "-1 to INT tests.", "-1 to INT tests"),
    ("Far Bells", "You tilt your head at sounds that nobody else hears.",
     "-1 to WIS tests.", "-1 to WIS tests"),
    ("Slack Sinew", "Your arms hang a little too long.",
     "-1 to STR tests.", "-1 to STR tests"),
    ("Owl's Pupils", "Your eyes are all pupil, and you rarely blink.",
     "You go veiled against the snow-glare, and see things late.", "-2 to initiative"),
    ("Borrowed Face", "Your reflection is of someone who died in the cold.",
     "The dead one is trying to get back in.", "-1 threshold"),
    ("Brittle Bones", "Your joints creak like lake ice.",
     "-2 to STR tests.", "-2 to STR tests"),
    ("Sleepless Watcher", "Your eyes stay open while you sleep, and follow things.",
     "-2 to WIS tests.", "-2 to WIS tests"),
    ("Grave Chill", "Water skins over with ice in your cup. Your lips are blue.",
     "Disadvantage on CHA tests.", "disadvantage on CHA tests"),
    ("Dragging Shade", "The dark at your heels is heavy, and snags on things.",
     "Disadvantage on DEX tests.", "disadvantage on DEX tests"),
    ("Slow Heart", "Your pulse comes twice a minute. Cuts ooze instead of bleeding.",
     "Disadvantage on CON tests.", "disadvantage on CON tests"),
    ("Beacon", "A dim violet glow shows under your ribs.",
     "The Fleshless always know where you are.", "-2 to defences"),
    ("Half Gone", "Lamplight shows through you. Your voice comes from far off.",
     "-1 to all tests.", "-1 to all tests"),
]

_TARRING: dict[Severity, list[tuple[str, str, str, str]]] = {
    Severity.MILD: [
        ("Pitch Tears", "You weep black, and it stains.",
         "You cannot hide grief or fear.", ""),
        ("Tarred Palms", "Whatever you hold for long comes away smudged.",
         "Anyone can tell what you have handled.", ""),
        ("Smoke Scent", "You smell of a fire put out long ago.",
         "Hunting beasts find you first.", "-1 to initiative"),
        ("Inked Veins", "Dark lines branch across your throat.",
         "-1 to CHA tests.", "-1 to CHA tests"),
    ],
    Severity.MODERATE: [
        ("Resin Joints", "Something thick has settled in your knees.",
         "-2 to DEX tests.", "-2 to DEX tests"),
        ("Black Cough", "You bring up tar on cold mornings.",
         "-2 to CON tests.", "-2 to CON tests"),
        ("Spring-Shy", "Rime-springs cloud when you drink.",
         "Light does less for you than it did.", "-1 threshold"),
        ("Night Counsel", "You mutter in your sleep, and something answers.",
         "Advantage on INT tests.", "advantage on INT tests"),
    ],
    Severity.SEVERE: [
        ("Sealed Eye", "One eye has set hard and glossy.",
         "Disadvantage on WIS tests.", "disadvantage on WIS tests"),
        ("Running Features", "Your face softens and slides near a fire.",
         "Disadvantage on CHA tests.", "disadvantage on CHA tests"),
        ("Walking Dusk", "It is always evening within ten paces of you.",
         "The dark is eating you from the edges.", "-3 maximum HP"),
        ("More Tar Than Flesh", "You leave a black print wherever you sit.",
         "-2 to all tests.", "-2 to all tests"),
    ],
}
# fmt: on

_OUT_OF_ACTION = (
    Row(1, 1, "A Bad Scare", effect="You come round with snow in your mouth, and nothing worse."),
    Row(
        2, 2, "Rung Like a Bell", effect="The sky keeps sliding.", does="-2 to WIS tests for 1 day"
    ),
    Row(3, 3, "Cold in the Marrow", effect="You shake.", does="Weakened until a rest"),
    Row(4, 4, "Split Brow", effect="It aches before storms.", does="a scar"),
    Row(5, 5, "Frost-Taken", effect="You lose two fingers.", does="a scar, -1 to DEX tests"),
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
