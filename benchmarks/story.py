"""How long the story takes to open with 100 posts, and with 10,000."""

import statistics
from datetime import datetime, timedelta
from uuid import uuid4

from django.urls import reverse

from archive.transfer import log
from archive.transfer.rows import Ids
from benchmarks import table
from benchmarks.archive import signed_in, timed
from benchmarks.long_campaign import FIRST_NIGHT, PROSE
from campaigns.actions import talk
from campaigns.models import NARRATOR, Member, Post
from engine.log.intent import Intent
from engine.log.locks import writing
from rules.rollers import RandomRoller
from sheets.models import Character
from story import reading
from story.models import Bookmark

SHORT, LONG = 100, 10_000
REPEATS = 21


def write(suffix: str, posts: int) -> Member:
    """The first hundred go through the action, one in five with a roll. The rest are copies."""
    gm = table.gather(suffix, FIRST_NIGHT - timedelta(days=1), players=3)
    party, roller = list(Character.objects.party(gm.campaign_id)), RandomRoller(1)
    before = gm.campaign.entries.count()
    with writing():
        for number in range(SHORT):
            who, at = party[number % 3], FIRST_NIGHT + timedelta(minutes=number)
            text = f"{number}. {PROSE * 5}\n\n*{PROSE.strip()}* {'[[DEX]]' * (number % 5 == 1)}"
            if number % 5:
                talk.tell_table(Intent(who.owner or gm, roller, at=at), text, who)
            else:
                talk.tell_table(Intent(gm, at=at), text, NARRATOR)
    ids = Ids(gm.campaign_id)
    written = list(log.write(gm, ids))[before:]
    originals = {str(ids(post.pk)): post for post in Post.objects.filter(campaign=gm.campaign)}
    for _ in range(1, posts // SHORT):
        for entry in written:
            entry["at"] = str(datetime.fromisoformat(entry["at"]) + timedelta(days=1))
            if post := originals.pop(entry["lines"][0]["post"], None):
                post.pk = uuid4()
                key = entry["lines"][0]["post"] = entry["changes"][0]["row"] = str(ids(post.pk))
                originals[key] = post
        Post.objects.bulk_create(originals.values())
        log.save(gm.campaign_id, written, ids)
    return gm


def measure(address: str, short: Member, long: Member) -> dict[str, float]:
    """A player opens it with nothing read, with half of it read, and with all of it read. The two
    stories take turns, so that a busy moment slows both. The ratio is the worst of the three."""
    figures: dict[str, float] = {}
    ratios = []
    readers = [gm.campaign.members.filter(is_gm=False).earliest("pk") for gm in (short, long)]
    paths = [reverse("story:index", args=[each.campaign_id]) for each in readers]
    with signed_in(address, str(readers[0])) as one, signed_in(address, str(readers[1])) as other:
        for place, share in (("start", 0), ("middle", 0.5), ("end", 1)):
            for reader in readers:
                keys = [0, *reading.entries(reader).values_list("pk", flat=True)]
                read = {"entry": keys[round(share * (len(keys) - 1))]}
                Bookmark.objects.update_or_create(read, member=reader)
            pairs = [(timed(one, paths[0]), timed(other, paths[1])) for _ in range(REPEATS)]
            few, many = map(statistics.median, zip(*pairs, strict=True))
            figures |= {f"story_{place}_{SHORT}_ms": few, f"story_{place}_{LONG}_ms": many}
            ratios.append(many / few)
    return figures | {"story_growth_ratio": max(ratios)}
