"""A sample campaign, played through the real actions. Its people and places are made up."""

from django.contrib.auth.hashers import make_password

from accounts.models import User
from polarhack_site.demo import story
from polarhack_site.demo.table import ACCOUNTS, Table

__all__ = ["ACCOUNTS", "play", "set_password"]


def play() -> None:
    table = Table()
    for part in (
        story.gather,
        story.leave_harrow_sound,
        story.cross_the_gloam,
        story.find_the_spring,
    ):
        part(table)
    story.reach_the_bridge(table)


def set_password(password: str) -> None:
    User.objects.filter(folded_name__in=ACCOUNTS).update(password=make_password(password))
