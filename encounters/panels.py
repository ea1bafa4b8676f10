"""What each panel shows. A page includes one by its tag, and refetches it from a view."""

from typing import Any

from accounts.models import User
from campaigns.models import Member
from encounters import waiting
from encounters.board import Board
from encounters.models import Encounter


def running_fights(member: Member) -> dict[str, Any]:
    running = Encounter.objects.filter(campaign=member.campaign, state=Encounter.State.RUNNING)
    return {"member": member, "boards": [Board(encounter, member) for encounter in running]}


def waiting_on(user: User) -> dict[str, Any]:
    return {"notices": waiting.on(user)}
