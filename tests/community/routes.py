"""A home for the tests that try every URL. It is not the cast's campaign, but has its people."""

from campaigns.actions import campaign, membership
from community.actions import homes
from community.actions.sign_ups import pick_player
from tests.cast import by, change, fresh
from tests.community.home import offer, sign_up


class Home:
    """The cast's GM organises it and runs its game, for which the player has a seat."""

    def __init__(self, cast):
        self.gm = campaign.found(cast.gm.user, "Lamplight")
        homes.set_home(by(self.gm), is_home=True)
        self.campaign = fresh(self.gm.campaign)
        self.player = membership.join(cast.player.user, self.campaign)
        self.second = membership.join(cast.second.user, self.campaign)
        self.character = cast.character(self.player, "Tuuli")
        self.game = offer(self.gm, gm_picks=True, pitch="Bring oil.")
        self.sign_up = sign_up(self.game, self.character)
        pick_player(by(self.gm), self.sign_up)
        change(self.gm, calendar_link="lamplight")

    @property
    def things(self):
        """By the parameter that takes them, or by the route and the parameter."""
        return {
            "home_id": self.campaign,
            "game_id": self.game,
            "sign_up_id": self.sign_up,
            "community:let_run member_id": self.second,
            "community:stop_running member_id": self.second,
        }


def _another_gm(world):
    change(world.home.second, runs_games=True)
    return {"member": world.home.second.pk}


def _everyone_may_play(world):
    home = world.home
    change(home.game, gm=None)
    home.game.sign_ups.all().delete()
    for member in (home.gm, home.second):
        world.cast.character(member, "Otso")


SCENES = {"community:hand_over": _another_gm, "community:sign_up": _everyone_may_play}
