from campaigns.models import Post


def test_say_posts_once_under_the_speakers_name(table, discord):
    assert table.player.types("say", text="I *listen*.").text == "Done."
    table.player.types("say", text="Back soon", aside=True)
    table.gm.types("say", text="Snow falls.")
    table.gm.types("say", text="Halt!", speaker="The warden")
    table.gm.types("say", text="Who, me?", character="Ansa")
    assert [(each["username"], each["content"]) for each in discord.messages] == [
        ("Veikko", "I *listen*."),
        ("Veikko (out of character)", "Back soon"),
        ("Narrator", "Snow falls."),
        ("The warden", "Halt!"),
        ("Ansa", "Who, me?"),
    ]


def test_a_secret_post_and_its_roll_are_answered_only_to_the_writer(table, discord, dice):
    dice += [17]
    reply = table.player.types("say", text="I palm the key. [[DEX]]", secret=True).text
    assert "I palm the key." in reply
    assert "rolled 17" in reply
    assert discord.messages == []


def test_a_speaker_who_cannot_be_is_refused(table):
    for person, options, expected in [
        (table.player, {"speaker": "The warden"}, "as your own character"),
        (table.gm, {"speaker": "x" * 61}, "60"),
        (table.gm, {"speaker": "The warden", "aside": True}, "only one of"),
    ]:
        assert expected in person.types("say", text="Halt!", **options).text
    assert not Post.objects.exists()
