"""The story's part of the world in which every URL is tried."""

from campaigns.models import NARRATOR, Post
from story.models import Ask
from story.publishing import publish
from tests.cast import by, change


def one_of_each(cast):
    own = publish(by(cast.player), "He *listens*.", cast.veikko)
    publish(by(cast.gm), "The ice groans. Test [[WIS]].", NARRATOR, ask=[cast.player.pk])
    return {
        "post_id": Post.objects.get(pk=own.lines.get().post),
        "story:edit post_id": Post.objects.get(campaign=cast.campaign, speaker=NARRATOR),
        "ask_id": Ask.objects.get(campaign=cast.campaign),
        "story:back member_id": cast.player,
    }


SCENES = {
    "story:start_scene": lambda world: {"title": "The ford"},
    "story:write": lambda world: {"voice": "aside", "to": ""},
    "story:deadline": lambda world: {"hours": 48},
    "story:back": lambda world: change(world.cast.player, is_away=True),
}
