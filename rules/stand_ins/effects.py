"""Effects that a GM can put on anyone with one tap."""

USUAL = {
    "Heartened": "+1 to all tests until a rest",
    "Chilled": "-1 to DEX tests until a rest",
    "Shaken": "-2 to WIS tests until a rest",
    "Exhausted": "-1 to all tests until a rest",
    "In cover": "+2 to defences for 2 rounds",
    "Fevered": "-2 maximum HP until a rest in Light",
}
