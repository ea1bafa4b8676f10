"""The story's part of the random games."""

from campaigns.actions import talk
from campaigns.models import NARRATOR, Post
from story import actions
from story.models import Ask


def chains(game):
    cast, do, pick = game.cast, game.do, game.pick

    def edit():
        post = game.any(Post, "text")
        do(actions.edit_post, post, f"{post.text} And more.", post.version, who=post.author)

    def ask():
        do(actions.ask_for_answers, game.any(Post, "text"), [cast.player.pk])

    def answer():
        do(talk.tell_table, "He *tries* [[DEX]].", cast.veikko, who=cast.player)

    return [
        [lambda: do(talk.tell_table, "It snows [[d4]] days.", NARRATOR), ask, answer, edit],
        [answer, lambda: do(actions.withdraw_post, game.any(Post, "text")), game.undo],
        [
            lambda: do(actions.start_scene, game.any(Post, "text"), "The ford"),
            ask,
            lambda: do(actions.pass_ask, game.any(Ask, "is_whispered")),
            lambda: do(actions.set_deadline, pick(None, 48)),
        ],
        [
            lambda: do(actions.go_away, cast.player.pk, cast.second.pk),
            lambda: do(actions.come_back, cast.player.pk),
        ],
    ]
