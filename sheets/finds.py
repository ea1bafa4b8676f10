"""What “Find or do anything” offers of the party: characters, what is done to them, and dice."""

from collections.abc import Iterator
from urllib.parse import urlencode

from campaigns.models import Member
from engine.web.finder import Opens, Rank, Result, finds
from rules import dice_box
from rules.dice import DiceError
from rules.hindrances import Hindrance
from sheets.models import Character

# Each is a dialog for the picked characters: its title, icon, URL name and other words.
_DOINGS = (
    ("Call a test", "dices", "sheets:call_test", "roll group check save"),
    ("Harm", "heart-crack", "sheets:party_damage", "damage hurt hp"),
    ("Heal", "heart", "sheets:party_healing", "healing hp"),
    ("Shade", "moon", "sheets:party_gain", "corruption corrupt"),
    ("Rest", "flame", "sheets:party_rest", "sleep camp light"),
    ("Give coins", "coins", "sheets:party_coins", "money pay reward"),
)


@finds
def dice(gm: Member, typed: str) -> Iterator[Result]:
    try:
        asked = dice_box.read(typed)
    except DiceError:
        return
    here = [gm.campaign_id]
    if isinstance(asked, dice_box.AbilityRoll):
        query = {"ability": asked.ability, "modifier": asked.modifier, "edge": asked.edge}
        suffix = "?" + urlencode(query | {"reason": asked.label})
        call = ("dices", "sheets:call_test", here, Opens.DIALOG)
        yield Result(f"Call for {asked}", *call, asked.label, suffix=suffix, rank=Rank.START)
    else:
        roll = ("dices", "sheets:dice_box", here, Opens.ACTION)
        yield Result(f"Roll {asked}", *roll, asked.label, values={"dice": typed}, rank=Rank.START)


@finds
def characters(gm: Member, typed: str) -> Iterator[Result]:
    everyone = Character.objects.filter(campaign=gm.campaign, deleted=False)
    for each in everyone.select_related("owner__user") if typed else ():
        player = str(each.owner or "")
        hint = f"{each.class_name or 'Level'} {each.level} · {each.hp} / {each.max_hp} HP"
        words = f"{each.class_name} {player} sheet"
        yield Result(str(each), "user", "sheets:sheet", [each.pk], hint=hint, keywords=words)
        if each.is_living and not each.benched and " " in typed:
            yield from _done_to(each)


def _done_to(character: Character) -> Iterator[Result]:
    here, suffix = [character.campaign_id], f"?characters={character.pk}"
    for title, icon, view, words in _DOINGS:
        title = f"{title}: {character}"
        yield Result(title, icon, view, here, Opens.DIALOG, keywords=words, suffix=suffix)
    hinder = ("triangle-alert", "sheets:character:hinder", [character.pk], Opens.DIALOG)
    yield Result(f"Hindrance: {character}", *hinder, keywords=" ".join(Hindrance))
    if character.owner and not character.owner.is_gm:
        whisper = ("message-circle", "sheets:whisper", here, Opens.DIALOG)
        yield Result(f"Whisper to {character}", *whisper, suffix=f"?to={character.owner.pk.hex}")


@finds
def commands(gm: Member, typed: str) -> Iterator[Result]:
    here = [gm.campaign_id]
    for title, icon, view, words in (
        *_DOINGS,
        ("Whisper", "message-circle", "sheets:whisper", "secret private message"),
        ("Pick tonight’s party", "users", "sheets:pick_party", "bench attendance"),
    ):
        yield Result(title, icon, view, here, Opens.DIALOG, keywords=words, is_common=True)
    group = ("dices", "sheets:call_test", here, Opens.DIALOG, "Call for one")
    yield Result("Group test", *group, keywords="call roll check", suffix="?group=on")
    if not gm.campaign.finished:
        yield Result("New character", "user", "sheets:new", here, keywords="make create")
