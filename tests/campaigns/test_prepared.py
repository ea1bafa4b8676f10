import uuid

import pytest
from django.db.models import Count, Model
from django.utils import timezone

from campaigns.log.ledger import values_of
from campaigns.models import Entry
from campaigns.prepared import attach, find, prepared
from encounters.models import Combatant
from sheets.models import Character, Item
from tests.cast import Cast
from tests.encounters.fight import Fight


def test_it_gives_what_the_queryset_gives_for_each_set_of_values(cast):
    def build(campaign_id, before, least, names, newest_first):
        entries = Entry.objects.filter(campaign_id=campaign_id, at__lt=before, pk__gt=least)
        return entries.filter(actor_name__in=names).order_by("-pk" if newest_first else "pk")

    def fields(rows):
        return [(row.pk, row.at, row.audiences, row.public_id, row.is_open) for row in rows]

    other, run, now = Cast("-2").campaign.pk, prepared(build), timezone.now()
    first = cast.campaign.entries.earliest("pk")
    cases = [
        (cast.campaign.pk, now, 0, ("gm", "player"), False),
        (cast.campaign.pk, now, 0, ("gm", "player"), True),
        (cast.campaign.pk, now, first.pk, ("gm", "second"), False),
        (other, now, 0, ("gm-2",), False),
    ]
    for case in cases:
        assert fields(run(*case)) == fields(build(*case)) != []
    assert run(cast.campaign.pk, first.at, 0, ("gm",), False) == []
    assert run(cast.campaign.pk, now, 0, (), False) == []


def test_joined_and_attached_rows_cost_no_more_queries(cast, django_assert_num_queries):
    encounter = Fight.begun(cast).encounter
    joined = Combatant.objects.select_related("character", "foe").order_by("pk")
    run = prepared(lambda encounter_id: joined.filter(encounter_id=encounter_id))
    expected = [values_of(each.body) for each in joined]
    party, items = list(Character.objects.all()), list(Item.objects.all())
    names = [[item.name for item in each.items.all()] for each in party]
    with django_assert_num_queries(1):
        assert [values_of(each.body) for each in run(encounter.pk)] == expected
        attach(party, "items", items)
        assert [[item.name for item in each.items.all()] for each in party] == names
        assert party[0].items.all()[0].character is party[0]


def test_a_row_is_found_by_its_id_as_text_too(cast):
    assert find(Character, str(cast.veikko.pk)) == cast.veikko
    assert find(Character, uuid.uuid4()) is None


def test_what_it_cannot_do_is_refused(db):
    rows = Character.objects.all()
    for unfit in (
        rows.annotate(n=Count("items")),
        rows.values("name"),
        rows.prefetch_related("items"),
    ):
        with pytest.raises(TypeError, match="whole rows"):
            prepared(lambda unfit=unfit: unfit)()
    with pytest.raises(TypeError, match="cannot take a float"):
        prepared(lambda hp: rows.filter(hp=hp))(1.5)


def test_a_row_loads_as_django_would_load_it(cast):
    quick = Character.objects.defer("coins").get(pk=cast.veikko.pk)
    loaded = {name: value for name, value in vars(quick).items() if name != "_state"}
    usual = Model.from_db.__func__(Character, "default", list(loaded), list(loaded.values()))
    assert vars(usual).keys() == vars(quick).keys()
    assert vars(usual._state) | {"fields_cache": {}} == vars(quick._state) | {"fields_cache": {}}
    assert (quick.get_deferred_fields(), quick.coins) == ({"coins"}, cast.veikko.coins)
