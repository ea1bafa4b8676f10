from community.models.games import Game, SignUp
from community.models.town import Downtime, OfferedPage, Recap, Review

__all__ = ["Downtime", "Game", "OfferedPage", "Recap", "Review", "SignUp"]
