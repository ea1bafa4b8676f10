import pytest

from campaigns.actions import membership
from campaigns.models import Campaign
from campaigns.refusals import Refused
from tests.cast import PASSWORD, Visitor, by, fresh, url


def test_an_invite_takes_a_newcomer_through_sign_up_to_a_new_sheet(cast):
    link = url("campaigns:join", cast.campaign.invite)
    response = Visitor().post(link, {"username": "Runa", "password": PASSWORD}, follow=True)
    assert response.request["PATH_INFO"] == url("sheets:new", cast.campaign)
    assert not cast.campaign.members.get(user__username="Runa").is_gm


def test_opening_an_invite_does_not_join_by_itself(cast):
    Visitor(cast.outsider).open("campaigns:join", cast.campaign.invite)
    assert not cast.outsider.seats.exists()


def test_a_replaced_invite_stops_working(cast):
    old = cast.campaign.invite
    Visitor(cast.gm).send("campaigns:replace_invite", cast.campaign)
    assert Visitor(cast.outsider).send("campaigns:join", old).status_code == 404
    assert fresh(cast.campaign).invite in Visitor(cast.gm).text("campaigns:invite", cast.campaign)


def test_the_invite_uses_the_network_address_when_the_gm_is_on_loopback(cast, settings):
    settings.PUBLIC_URL = "http://table.example:8000"
    page = Visitor(cast.gm).get(url("campaigns:invite", cast.campaign), HTTP_HOST="127.0.0.1")
    assert "http://table.example:8000/join/" in page.text


def test_players_never_get_the_invite(cast):
    assert cast.campaign.invite not in Visitor(cast.player).text("campaigns:table", cast.campaign)


def test_the_last_gm_cannot_leave_or_step_down(cast):
    with pytest.raises(Refused, match="needs a GM"):
        membership.leave(by(cast.gm))
    with pytest.raises(Refused, match="needs a GM"):
        membership.set_role(by(cast.gm), cast.gm.pk, is_gm=False)
    membership.set_role(by(cast.gm), cast.player.pk, is_gm=True)
    membership.leave(by(cast.gm))
    assert not fresh(cast.gm).active


def test_leaving_deletes_nothing_and_rejoining_finds_the_same_sheet(cast):
    visitor = Visitor(cast.player)
    visitor.send("campaigns:leave", cast.campaign)
    assert visitor.open("sheets:sheet", cast.veikko).status_code == 404
    visitor.send("campaigns:join", cast.campaign.invite)
    assert visitor.open("sheets:mine", cast.campaign).url == cast.veikko.get_absolute_url()


def test_a_removed_gm_who_rejoins_is_a_player(cast):
    membership.set_role(by(cast.gm), cast.player.pk, is_gm=True)
    membership.remove_member(by(cast.gm), cast.player.pk)
    assert not membership.join(cast.player.user, cast.campaign).is_gm


def test_an_action_is_refused_if_its_actor_was_removed_meanwhile(cast):
    membership.remove_member(by(cast.gm), cast.player.pk)
    with pytest.raises(Refused, match="has just changed"):
        membership.leave(by(cast.player))


def test_a_deleted_campaign_can_be_restored(cast):
    gm = Visitor(cast.gm)
    gm.send("campaigns:delete", cast.campaign)
    assert Visitor(cast.player).open("sheets:sheet", cast.veikko).status_code == 404
    assert "Restore The Thaw" in gm.text("campaigns:home")
    gm.send("campaigns:restore", cast.campaign)
    assert "Veikko" in Visitor(cast.player).text("campaigns:home")


def test_a_deleted_character_can_be_restored(cast):
    player = Visitor(cast.player)
    player.send("sheets:delete", cast.veikko)
    assert player.open("sheets:sheet", cast.veikko).status_code == 404
    assert "Restore Veikko" in player.text("campaigns:table", cast.campaign)
    player.send("sheets:restore", cast.veikko)
    assert player.open("sheets:sheet", cast.veikko).status_code == 200


def test_handing_a_character_over_moves_the_right_to_edit(cast):
    Visitor(cast.gm).send("sheets:hand_over", cast.veikko, member=cast.second.pk)
    assert Visitor(cast.player).send("sheets:test", cast.veikko, "STR").status_code == 403
    assert Visitor(cast.second).send("sheets:test", cast.veikko, "STR").status_code == 200


def test_a_sheet_kept_alone_gets_one_campaign_of_its_own(cast):
    visitor = Visitor(cast.outsider)
    for _ in range(2):
        response = visitor.send("sheets:keep_alone", key="once")
    own = Campaign.objects.get(members__user=cast.outsider, members__is_gm=True)
    assert response["HX-Redirect"] == url("sheets:new", own)
