from accounts.models import User
from campaigns.models import Campaign
from community.models import Game, OfferedPage, Recap, Review
from polarhack_site.demo import ACCOUNTS, community
from sheets.models import Character


def test_the_demo_community_has_one_of_everything_to_look_at(db):
    for name in ACCOUNTS:
        User.objects.create_user(name)
    assert not community.is_there()
    community.play()
    assert community.is_there()
    assert sorted(Game.objects.values_list("state", flat=True)) == ["coming", "ended", "playing"]
    assert "Pekka dies" in [beat["text"] for beat in Recap.objects.get().highlights]
    assert Character.objects.get(fate="dead").campaign == Campaign.objects.get(is_home=True)
    assert (Review.objects.count(), OfferedPage.objects.count()) == (1, 1)
