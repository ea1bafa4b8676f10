"""The buttons that each viewer has on an entry, and rows that are gone."""

import uuid

import pytest
from django.http import Http404

from campaigns.models import Campaign, Entry, Member
from campaigns.models.campaign import GMS, TABLE, private_to
from engine import access
from sheets.models import Character
from tests.cast import change

PLAYER = uuid.UUID(int=2)
OWN, AMENDABLE = private_to(PLAYER), {"action": "deal_damage"}


def controls(finished=False, rules=None, **values):
    """What a GM, the player who acted, another player and the room's screen are offered."""
    campaign = Campaign(finished=finished, changed_rules=rules or {"players_undo_rolls": False})
    entry = Entry(**{"actor_id": PLAYER, "by_gm": False, "is_open": True, **values})
    viewers = [Member(uuid.UUID(int=n), campaign=campaign, is_gm=n == 1) for n in (1, 2, 3)]
    for viewer in viewers:
        viewer._state.adding = False
    viewers.append(Member.spectator(campaign))
    return [" ".join(sorted(access.controls(viewer, entry))) for viewer in viewers]


@pytest.mark.parametrize(
    ("values", "gm", "actor", "other"),
    [
        ({}, "star undo", "star undo", "star"),
        ({"by_gm": True}, "star undo", "star", "star"),
        ({"rolled": True}, "star undo", "star", "star"),
        ({"rolled": True, "rules": {"players_undo_rolls": True}}, "star undo", "star undo", "star"),
        ({"undoable": False, "replay": AMENDABLE}, "star", "star", "star"),
        ({"replay": AMENDABLE}, "amend star undo", "star undo", "star"),
        (
            {"undoable": False, "replay": AMENDABLE, "switch_for": OWN},
            "star switch",
            "star switch",
            "star",
        ),
        ({"undoable": False, "switch_for": TABLE}, "star", "star", "star"),
        ({"undoable": False, "secret_for": GMS}, "reveal star", "star", "star"),
        ({"undoable": False, "secret_for": OWN, "revealed_by_id": 9}, "", "", ""),
        ({"undoable": False, "star_on": 9}, "", "", ""),
        ({"undone_by_id": 9}, "", "", ""),
        ({"finished": True}, "", "", ""),
    ],
)
def test_the_controls_on_an_entry(values, gm, actor, other):
    assert controls(**values) == [gm, actor, other, ""]


@pytest.mark.parametrize("by_gm", [False, True])
def test_a_whisper_is_answered_by_the_other_side(by_gm):
    gm, player, *_ = controls(is_open=False, by_gm=by_gm)
    assert ("answer" in gm, "answer" in player) == (not by_gm, by_gm)


@pytest.mark.parametrize("find", [access.visible, access.editable])
def test_a_deleted_row_is_found_only_when_asked_for(cast, rf, find):
    request = rf.get("/")
    request.user, veikko = cast.player.user, change(cast.veikko, deleted=True)
    assert find(request, Character, veikko.pk, gone=True) == (cast.player, veikko)
    with pytest.raises(Http404):
        find(request, Character, veikko.pk)
