from django.urls import include, path

from engine.web.shortcuts import register_one_of
from library.forms import ClassForm, EquipmentForm, FeatureForm
from library.importing import KINDS
from library.shelves import SHELVES
from library.views import emblems, files, importing, sending, shelves, tables

app_name = "library"

register_one_of("shelf", SHELVES.values())
register_one_of("list", KINDS)

classes = {"shelf": SHELVES["classes"], "form_class": ClassForm}
equipment = {"shelf": SHELVES["equipment"], "form_class": EquipmentForm}
features = {"shelf": SHELVES["features"], "form_class": FeatureForm}

campaign_urls = [
    path("<shelf:shelf>/", shelves.shelf, {"template": "library/shelf.html"}, name="shelf"),
    path("<shelf:shelf>/rows/", shelves.shelf, {"template": "library/rows.html"}, name="rows"),
    path("<shelf:shelf>/reset/", shelves.reset, name="reset"),
    path("classes/new/", shelves.add, classes, name="add_class"),
    path("equipment/new/", shelves.add, equipment, name="add_equipment"),
    path("features/new/", shelves.add, features, name="add_feature"),
    path("copy/", shelves.copy, name="copy"),
    path("paste/<list:kind>/", importing.paste, name="paste"),
    path("equipment.csv", files.download_equipment, name="download_equipment"),
    path("bestiary.csv", files.download_bestiary, name="download_bestiary"),
    path("tables/roll/", tables.pick, name="pick_table"),
    path("tables/stand-ins/", tables.add_stand_ins, name="add_stand_ins"),
    path("tables/stand-ins/decline/", tables.decline_stand_ins, name="decline_stand_ins"),
]
table_urls = [
    path("", tables.edit, name="edit_table"),
    path("put-back/", tables.put_back, name="put_rows_back"),
    path("roll/", tables.roll, name="roll_table"),
    path("rows/<int:place>/", tables.edit_row, name="edit_table_row"),
    path("replace/", importing.replace_table, name="replace_table"),
    path("table.csv", files.download_table, name="download_table"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/library/", include(campaign_urls)),
    path("library/tables/<uuid:table_id>/", include(table_urls)),
    path("library/classes/<uuid:row_id>/", shelves.edit, classes, name="edit_class"),
    path("library/equipment/<uuid:row_id>/", shelves.edit, equipment, name="edit_equipment"),
    path("library/features/<uuid:row_id>/", shelves.edit, features, name="edit_feature"),
    path("library/equipment/<uuid:row_id>/give/", sending.to_character, name="to_character"),
    path("library/bestiary/<uuid:creature_id>/send/", sending.to_encounter, name="to_encounter"),
    path("library/<shelf:shelf>/<uuid:row_id>/emblem/", emblems.choose, name="emblem"),
    path("library/<shelf:shelf>/<uuid:row_id>/remove/", shelves.remove, name="remove"),
]
