from uuid import UUID

from django.db import models
from django.urls import reverse

from campaigns.models.campaign import GMS, TABLE, Member
from campaigns.models.log import Line, LineQuerySet
from campaigns.models.notes import version_of
from campaigns.models.tracked import Tracked

MAX_POST = 10_000
NARRATOR = "Narrator"


class Post(Tracked):
    """Something said in the game, from a quick note to a page of prose.

    Its line in the log gives its place in the story and its audience, and repeats its present
    words for search, recaps and the chronicle. Earlier words are only in the log's changes.
    """

    class Voice(models.TextChoices):
        ASIDE = "aside", "Out of character"
        CHARACTER = "character"
        NARRATOR = "narrator"
        PERSON = "person"

    GM_VOICES = (Voice.NARRATOR, Voice.PERSON)

    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    voice = models.CharField(max_length=10, choices=Voice, default=Voice.ASIDE)
    speaker = models.CharField(max_length=60)
    # Out of character, it is the one whom the writer plays.
    # No foreign key, since a character may move to another campaign while their posts stay.
    character = models.UUIDField(null=True, blank=True)
    is_edited = models.BooleanField(default=False)
    is_withdrawn = models.BooleanField(default=False)
    # The title of the scene that starts here, if one does.
    scene = models.CharField(max_length=80, blank=True)
    text = models.TextField(max_length=MAX_POST)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "voice"], name="posts_by_voice"),
            models.Index(fields=["campaign"], name="scenes", condition=~models.Q(scene="")),
        ]

    def __str__(self) -> str:
        return "a post"

    def get_absolute_url(self) -> str:
        return reverse("story:post", args=[self.pk])

    @property
    def lines(self) -> LineQuerySet:
        """There is one, and a second once a secret post has been revealed."""
        return Line.objects.filter(post=self.pk)

    @property
    def audience(self) -> str:
        heard_by = list(self.lines.values_list("audience", flat=True))
        return TABLE if TABLE in heard_by else next(iter(heard_by), GMS)

    @property
    def keeper_id(self) -> UUID | None:
        return self.author_id

    @property
    def version(self) -> str:
        return version_of(self.text)
