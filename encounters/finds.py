"""What “Find or do anything” offers of fights: encounters, and the creatures to put in them."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from campaigns.models import Member
from campaigns.text.names import by_name
from encounters.forms.quick_add import QuickFoesForm
from encounters.models import Creature, Encounter
from engine.web.finder import Opens, Rank, Result, finds
from rules.oracle import Odds
from rules.turns import Phase


@finds
def creatures(gm: Member, typed: str) -> Iterator[Result]:
    bestiary = Creature.objects.filter(campaign=gm.campaign).only("name")
    for each in by_name(bestiary) if typed else ():
        shelf = ("paw-print", "library:shelf", [gm.campaign_id, "bestiary"])
        suffix = f"?row={each.pk}"
        yield Result(str(each), *shelf, hint="In the bestiary", keywords="creature", suffix=suffix)


@finds
def encounters(gm: Member, typed: str) -> Iterator[Result]:
    unfinished = Encounter.objects.filter(campaign=gm.campaign).exclude(state=Encounter.State.ENDED)
    screen = ("swords", "encounters:screen", [gm.campaign_id])
    for each in unfinished if typed else ():
        hint, suffix = f"Encounter, {each.state}", f"?{urlsplit(each.get_absolute_url()).query}"
        yield Result(str(each), *screen, hint=hint, keywords="encounter fight", suffix=suffix)
        copy = ("copy", "encounters:duplicate", [each.pk], Opens.DIALOG)
        yield Result(f"Duplicate {each}", *copy, keywords="encounter copy")
        if each.state != Encounter.State.PREPARED:
            end = (
                "x",
                "encounters:end",
                [each.pk],
                Opens.ACTION,
                str(each),
                f"fight combat {each}",
            )
            stands = each.foes.filter(hp__gt=0).exists()
            yield Result(
                "End encounter or fight", *end, question="Foes still stand. End it?" * stands
            )
        if each.is_running and each.phase == Phase.OPPOSITION:
            act = ("swords", "encounters:foes_act", [each.pk], Opens.ACTION)
            yield Result("Foes act", *act, hint=str(each))
        if each.is_running and (form := QuickFoesForm({"wanted": typed}, each)).is_valid():
            foes = ", ".join(f"{count} × {kind}" for kind, count in form.cleaned_data["wanted"])
            add = ("plus", "encounters:quick_add", [each.pk], Opens.ACTION)
            title = f"Add {foes} to {each}"
            yield Result(title, *add, values={"wanted": typed}, rank=Rank.START)


@finds
def oracle(gm: Member, typed: str) -> Iterator[Result]:
    ask = ("sparkles", "encounters:oracle", [gm.campaign_id], Opens.ACTION)
    question = typed if typed.endswith("?") else ""
    for odds in (Odds.EVEN, Odds.LIKELY, Odds.UNLIKELY):
        values, rank = {"odds": odds, "question": question}, Rank.START if question else None
        yield Result(f"Ask the oracle: {odds}", *ask, question, values=values, rank=rank)


@finds
def commands(gm: Member, typed: str) -> Iterator[Result]:
    here = [gm.campaign_id]
    new = ("swords", "encounters:new", here, Opens.DIALOG)
    yield Result("New encounter", *new, keywords="fight combat prepare", is_common=True)
    yield Result("GM screen", "users", "encounters:screen", here)
    yield Result("Encounters", "swords", "encounters:list", here, keywords="fights")
    yield Result(
        "Room screen", "monitor", "encounters:room_link", here, Opens.DIALOG, keywords="tv"
    )
