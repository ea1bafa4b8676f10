from datetime import date

from django.urls import include, path, register_converter

from archive.models import SessionNote
from archive.views import adventures, characters, files, reading, sessions, storage, vault
from campaigns.views import notes

app_name = "archive"


class DayConverter:
    regex = r"2[0-9]{3}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


register_converter(DayConverter, "day")

archive_urls = [
    path("", reading.index, name="index"),
    path("search/", reading.search, name="search"),
    path("departed/", characters.departed, name="departed"),
    path("days/<day:day>/", reading.day, name="day"),
    path("days/<day:day>/session/", sessions.from_day, name="from_day"),
    path("session/start/", sessions.start, name="start"),
    path("finish/", sessions.finish, {"finished": True}, name="finish"),
    path("reopen/", sessions.finish, {"finished": False}, name="reopen"),
    path("chronicle.md", files.chronicle_text, name="chronicle"),
    path("log.csv", files.log_csv, name="log_csv"),
    path("campaign.zip", files.export_campaign, name="export_campaign"),
    path("world.zip", vault.download, name="export_pages"),
    path("import-pages/", vault.upload, name="import_pages"),
    path("adventure.zip", adventures.download, name="export_adventure"),
    path("share-adventure/", adventures.share, name="share_adventure"),
    path("import-adventure/", adventures.upload, name="import_adventure"),
    path("ready-made/offer/", adventures.offer, {"is_offered": True}, name="offer_characters"),
    path("ready-made/hide/", adventures.offer, {"is_offered": False}, name="withdraw_characters"),
    path("import-character/", files.import_character, name="import_character"),
]
session_urls = [
    path("", reading.session, name="session"),
    path("end/", sessions.end, name="end"),
    path("edit/", sessions.edit, name="edit_session"),
    path("remove/", sessions.remove, name="remove_session"),
    path("journals/new/", sessions.journal, name="journal"),
]
character_urls = [
    path("history/", characters.history, name="history"),
    path("history/<uuid:session_id>/", characters.past_sheet, name="past_sheet"),
    path("move/", characters.move, name="move"),
    path("character.json", files.export_character, name="export_character"),
]
urlpatterns = [
    path("campaigns/import/", files.import_campaign, name="import_campaign"),
    path("storage/", storage.free_space, name="free_space"),
    path("campaigns/<uuid:campaign_id>/archive/", include(archive_urls)),
    path("sessions/<uuid:session_id>/", include(session_urls)),
    path("characters/<uuid:character_id>/", include(character_urls)),
    path("ready-made/<uuid:ready_made_id>/take/", adventures.take, name="take_character"),
    path("entries/<uuid:entry_id>/", reading.entry, name="entry"),
    path(
        "session-notes/<uuid:note_id>/edit/", notes.edit, {"model": SessionNote}, name="edit_note"
    ),
]
