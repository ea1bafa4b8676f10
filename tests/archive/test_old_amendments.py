"""Amending what release 0.1.0 wrote."""

import gzip

import pytest
from django.conf import settings

from campaigns.actions import corrections
from campaigns.models import Member
from engine.log.reversal import InTheWay
from sheets.models import Character
from tests.cast import by, fresh, told
from tests.hosting.test_backups import succeeds


def temporary():
    return dict(Character.objects.values_list("pk", "temporary"))


def test_several_targets_keep_their_own_dice(transactional_db, tmp_path):
    packed = settings.BASE_DIR / "tests/fixtures/database-0.1.0.sqlite3.gz"
    (tmp_path / "backup").write_bytes(gzip.decompress(packed.read_bytes()))
    succeeds("restore", tmp_path / "backup")
    gm = Member.objects.get(is_gm=True)
    gains = gm.campaign.entries.filter(replay__action="gain_corruption").order_by("-pk")
    entry = next(each for each in gains if len(corrections.targets_of(each)) > 1)
    first, second, third = (Character.objects.get(pk=t[0]) for t in entry.replay["throws"])
    assert [throw[3] for throw in entry.replay["throws"]] == [[3], [3], [2]]
    latest = temporary()
    with pytest.raises(InTheWay) as in_the_way:
        corrections.amend(by(gm), entry, {"amount": 1})
    later = in_the_way.value.entries
    amendment = corrections.amend(by(gm), entry, {"amount": 1}, None, [e.public_id for e in later])
    assert told(amendment).count("gains 1 temporary") == 3
    corrections.undo(by(gm), amendment)
    assert temporary() == latest

    for each in gm.campaign.entries.filter(pk__gt=entry.pk, undoable=True, undone_by=None).order_by(
        "-pk"
    ):
        corrections.undo(by(gm), each)
    before = temporary()

    def moved():
        return {pk: now - before[pk] for pk, now in temporary().items() if now != before[pk]}

    for changes, targets, expected in (
        ({"amount": 1}, None, {first.pk: -2, second.pk: -2, third.pk: -1}),
        ({}, [first, third], {second.pk: -3}),
    ):
        amendment = corrections.amend(by(gm), entry, changes, targets)
        assert moved() == expected
        corrections.undo(by(gm), amendment)
        assert (moved(), fresh(entry).undone_by) == ({}, None)
    other = Character.objects.exclude(pk__in=[first.pk, second.pk, third.pk]).order_by("temporary")[
        0
    ]
    amendment = corrections.amend(by(gm), entry, {}, [first, second, other])
    assert moved() == {third.pk: -2, other.pk: 2}
    assert f"{other} gains 2 temporary" in told(amendment)
