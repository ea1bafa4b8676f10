"""A sample campaign: the shipped adventure, played through the real actions."""

from django.contrib.auth.hashers import make_password

from accounts.models import User
from polarhack_site.demo import story
from polarhack_site.demo.table import ACCOUNTS, Table

__all__ = ["ACCOUNTS", "play", "set_password"]


def play() -> None:
    table = Table()
    story.leave_skerrow(table)
    story.cross_the_hush(table)
    story.enter_the_lampworks(table)
    story.face_the_lender(table)


def set_password(password: str) -> None:
    User.objects.filter(folded_name__in=ACCOUNTS).update(password=make_password(password))
