"""Play with no GM: whoever keeps a sheet also runs the world, from that sheet."""

from campaigns.models import Member
from sheets.models import Character


def plays_alone(viewer: Member, character: Character) -> bool:
    """Every seat has a GM's powers, as at a table of one, and this is the viewer's own sheet."""
    is_own = character.owner_id == viewer.pk
    return is_own and not viewer.campaign.finished and _all_are_gms(viewer)


def has_no_secrets(viewer: Member) -> bool:
    """The viewer plays, and there is neither a mere player nor a room's screen to hide things from.

    This changes only what the viewer is shown. Secrets stay secret, for whoever joins later.
    """
    if viewer.campaign.room_link or not _all_are_gms(viewer):
        return False
    return viewer.characters.filter(deleted=False).exists()


def _all_are_gms(viewer: Member) -> bool:
    return viewer.is_gm and not viewer.campaign.members.filter(active=True, is_gm=False).exists()
