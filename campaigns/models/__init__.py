from campaigns.models.campaign import GMS, TABLE, Campaign, Member, private_to
from campaigns.models.log import Change, Entry, Line
from campaigns.models.notes import Note
from campaigns.models.pictures import Picture
from campaigns.models.posts import MAX_POST, NARRATOR, Post
from campaigns.models.receipt import Receipt
from campaigns.models.tables import RollTable
from campaigns.models.tags import Tag
from campaigns.models.tracked import GivenSeat, LibraryRow, Tracked, next_position

__all__ = [
    "GMS",
    "MAX_POST",
    "NARRATOR",
    "TABLE",
    "Campaign",
    "Change",
    "Entry",
    "GivenSeat",
    "LibraryRow",
    "Line",
    "Member",
    "Note",
    "Picture",
    "Post",
    "Receipt",
    "RollTable",
    "Tag",
    "Tracked",
    "next_position",
    "private_to",
]
