"""The story in Discord."""

import pytest

from campaigns.actions import corrections, talk
from campaigns.models import NARRATOR, Post
from herald import prose, wording
from sheets.actions import whispers
from story.actions import start_scene
from tests.cast import Visitor, by
from tests.herald.test_discord import deliver, hook_up


def channel(discord):
    deliver()
    return [(message["username"], message["content"]) for message in discord.messages]


def edit(cast, text):
    post = Post.objects.get()
    Visitor(cast.player).send("story:edit", post, text=text, version=post.version)
    return cast.last_entry()


def test_open_posts_appear_once_under_their_speakers_names(cast, discord):
    hook_up(cast)
    talk.tell_table(by(cast.player), "I *listen* at [[The Traitor|the door]].", cast.veikko)
    talk.tell_table(by(cast.gm), "Nothing stirs.", NARRATOR)
    talk.tell_table(by(cast.gm), "Who goes there?", "Old Clyde")
    talk.tell_table(by(cast.second), "# of torches?")
    whispers.whisper(by(cast.gm), cast.player.pk, "It is a trap.")
    secret = talk.tell_table(by(cast.second, secret=True), "I hide.", cast.ansa)
    assert channel(discord) == [
        ("Veikko", "I *listen* at the door."),
        ("Narrator", "Nothing stirs."),
        ("Polarhack Table", "**Old Clyde**\nWho goes there?"),
        ("Ansa (out of character)", "\\# of torches?"),
    ]
    corrections.reveal(by(cast.second), secret)
    assert channel(discord).count(("Ansa", "I hide.")) == 1


@pytest.mark.both_databases
def test_edits_withdrawal_and_undo_follow(cast, discord):
    hook_up(cast)
    posted = talk.tell_table(by(cast.player), "Short.", cast.veikko)
    deliver()
    longer = edit(cast, "\n\n".join(["Snow falls. " * 100] * 3))
    assert [name for name, _ in channel(discord)] == ["Veikko"] * 3
    corrections.undo(by(cast.player), longer)
    assert channel(discord) == [("Veikko", "Short.")]
    Visitor(cast.player).send("story:withdraw", Post.objects.get())
    assert channel(discord) == []
    corrections.undo(by(cast.player), cast.last_entry())
    assert channel(discord) == [("Veikko", "Short.")]
    corrections.undo(by(cast.player), posted)
    assert channel(discord) == []


def test_a_scenes_title_joins_its_post_and_a_part_for_gms_stays_out(cast, discord):
    hook_up(cast)
    talk.tell_table(by(cast.gm), "Snow. %% It is ash. %%", NARRATOR)
    deliver()
    start_scene(by(cast.gm), Post.objects.get(), "The ford")
    assert channel(discord) == [("Narrator", "## The ford\nSnow.")]


def test_with_the_story_off_neither_a_post_nor_its_edit_goes(cast, discord):
    hook_up(cast, story=False)
    talk.tell_table(by(cast.player), "Short.", cast.veikko)
    hook_up(cast, url="", story=True)
    edit(cast, "Longer.")
    assert (channel(discord), Post.objects.get().text) == ([], "Longer.")


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("# Dawn\n\n*Cold **and** ~~dark~~*", "**Dawn**\n\n*Cold* ***and*** ~~*dark*~~"),
        ("> One\n\n3. a\n4. b\n   - c\n\n---\n\nEnd", "> One\n\n3. a\n4. b\n• c\n\n⁂\n\nEnd"),
        ("[map](https://a.example/b) [x](/here)", "[map](<https://a.example/b>) x"),
        ("|a|b|\n|-|-|\n|1|2|", "**a** · **b**\n1 · 2"),
        ("```\n*a*\nb\n```", "\\*a\\*\nb"),
        ("@everyone <@1> ||x||", "@\u200beveryone \\<@\u200b1\\> \\|\\|x\\|\\|"),
    ],
)
def test_formatting_is_kept_and_the_rest_stays_text(text, sent):
    assert prose.messages(text) == [sent]


def test_a_long_post_is_cut_between_paragraphs_or_else_sentences_with_its_marks_closed():
    paragraph = ("The wind rises. " * 75).strip()
    assert prose.messages(f"{paragraph}\n\n{paragraph}") == [paragraph] * 2
    parts = prose.messages(f"> *{paragraph} {paragraph}*")
    assert [(part[:6], part[-7:]) for part in parts] == [("> *The", "rises.*")] * 2


@pytest.mark.parametrize("letter", ["🐺", "#", "@", "雪"])
def test_the_longest_post_loses_nothing(letter):
    parts = prose.messages(f"**[a{letter * 9600}a](https://a.example/{'b' * 280})**")
    assert max(map(wording.length, parts)) <= wording.MAX_CONTENT
    assert "".join(parts).count(letter) == 9600
