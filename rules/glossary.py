"""The game's odd words, each in a sentence or two. A ruling among them says that it is one."""

MEANINGS = {
    "Shade": "What corrupts in the Boreal. A journey through thick Shade may give temporary "
    "corruption.",
    "Gloam": "A place thick with Shade. A rest or a journey inside one may give permanent "
    "corruption.",
    "Light": "What relieves the Shade, in towns and at Rime-springs. Arriving in it sheds "
    "temporary corruption, and resting in it cures temporary stigmas.",
    "Rime": "What Wrights infuse things with. There is Light at a Rime-spring.",
    "Fleshless": "Beings of which some kinds wound with Shade. One can be a patron, and a power "
    "drawn from it may give temporary corruption.",
    "Shadow": "A foe whose severe wounds may give permanent corruption.",
    "Afterglow": "A foe whose attack may give permanent corruption.",
    "threshold": "Half your CON, plus your Level. When your corruption reaches it, you gain a "
    "stigma and permanent corruption.",
    "stigma": "A mark of corruption, with visible signs and one effect. Rest in Light, or mystical "
    "healing, cures it, unless the GM makes it permanent.",
    "tarring": "What comes of having as many permanent stigmas as your Level. It brings permanent "
    "corruption. The tarred are shunned, though most live ordinary lives.",
    "Ud": "A usage die. Roll it at each use: on a 1 or 2 it shrinks, and a Ud4 is then used up.",
    "toll": "Our ruling for ruins. Every few turns it uses the party’s light, may corrupt each "
    "explorer, and may bring an event.",
}
