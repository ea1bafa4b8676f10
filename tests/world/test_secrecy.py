from engine.markdown.secrecy import is_for_gms

FOR_GMS = """GM only|GM's note|GM’s Notes|GM Notes:|Secrets|secret|DM notes|Referee
Referee's eyes only
gm-only|gmnotes|dm_secret|For the GM|Game Master notes|Dungeon Master|G.M. notes|Past (GM only)
🔒 Secrets|Secrets & clues|Osk's secret|Spoilers|Hidden|Private notes|Keeper notes|Not for players
3. Secret info|Secret: the well|Notes for the DM|Hidden from players"""
OPEN = """Notes|Wants|The secret stair|Hidden door|Dmg|Dmitri|The Keeper|Private Olsen|Secretary
Player notes|Description|Admin|note|info||Gmina"""


def labels(text):
    return text.replace("\n", "|").split("|")


def test_the_words_that_mean_gm_only():
    assert [label for label in labels(FOR_GMS) if not is_for_gms(label)] == []
    assert [label for label in labels(OPEN) if is_for_gms(label)] == []
