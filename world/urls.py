from django.urls import include, path

from world.views import clocks, links, loot, pages, pictures, shop

app_name = "world"

world_urls = [
    path("", pages.index, {"template": "world/index.html"}, name="index"),
    path("tab/", pages.index, {"template": "world/index.html#world"}, name="tab"),
    path("find/", pages.find, name="find"),
    path("new/", pages.new, name="new"),
    path("preview/", pages.preview, name="preview"),
    path("suggest/", links.suggest, name="suggest"),
    path("follow/", links.follow, name="follow"),
    path("meet/", links.meet, name="meet"),
]
page_urls = [
    path("", pages.read, name="read"),
    path("edit/", pages.edit, name="edit"),
    path("tick/", pages.tick, name="tick"),
    path("status/", pages.set_status, name="set_status"),
    path("delete/", pages.delete, name="delete"),
    path("pin/", pages.pin, {"is_pinned": True}, name="pin"),
    path("unpin/", pages.pin, {"is_pinned": False}, name="unpin"),
    path("show/", pages.show, name="show"),
    path("show/table/", pages.show_to_table, name="show_to_table"),
    path("hide/", pages.hide, name="hide"),
    path("hide/room/", pages.take_off_the_room, name="take_off_the_room"),
    path("backlinks/", links.backlinks, name="backlinks"),
    path("picture/", pictures.upload, name="upload_picture"),
    path("picture/remove/", pictures.remove, name="remove_picture"),
    path("picture/zoom/", pictures.zoom, name="zoom"),
    path("picture/pins/", pictures.pins, name="pins"),
    path("picture/<uuid:picture_id>.webp", pictures.picture, name="picture"),
]
loot_urls = [
    path("pages/<uuid:page_id>/loot/", loot.stock, name="page_loot"),
    path("encounters/<uuid:encounter_id>/loot/", loot.stock, name="encounter_loot"),
    path("loot/<uuid:loot_id>/reveal/", loot.reveal, name="reveal_loot"),
    path("loot/<uuid:loot_id>/stash/", loot.stash, name="stash_loot"),
    path("loot/<uuid:loot_id>/discard/", loot.discard, name="discard_loot"),
    path("finds/<uuid:loot_item_id>/", loot.edit_thing, name="edit_loot_item"),
    path("finds/<uuid:loot_item_id>/remove/", loot.remove_thing, name="remove_loot_item"),
    path("campaigns/<uuid:campaign_id>/shop/", shop.stock, name="shop"),
    path("items/<uuid:item_id>/sell/", shop.sell, name="sell"),
    path("items/<uuid:item_id>/ask-price/", shop.ask_price, name="ask_price"),
    path("items/<uuid:item_id>/name-price/", shop.name_price, name="name_price"),
    path("shops/<uuid:shop_id>/close/", shop.close, name="close_shop"),
]
character_urls = [
    path("mentions/", links.mentions, name="mentions"),
    path("claim/<uuid:loot_item_id>/", loot.claim, {"one": False}, name="claim"),
    path("claim/<uuid:loot_item_id>/one/", loot.claim, {"one": True}, name="claim_one"),
    path("buy/<uuid:ware_id>/", shop.buy, name="buy"),
    path("clocks/new/", clocks.add, name="character_clock"),
]
clock_urls = [
    path("pages/<uuid:page_id>/clocks/new/", clocks.add, name="page_clock"),
    path("clocks/<uuid:clock_id>/", clocks.edit, name="edit_clock"),
    path("clocks/<uuid:clock_id>/on/", clocks.tick, {"delta": 1}, name="clock_on"),
    path("clocks/<uuid:clock_id>/back/", clocks.tick, {"delta": -1}, name="clock_back"),
    path("clocks/<uuid:clock_id>/remove/", clocks.remove, name="remove_clock"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/world/", include(world_urls)),
    path("pages/<uuid:page_id>/", include(page_urls)),
    path("pins/<uuid:pin_id>/reveal/", pictures.reveal_pin, name="reveal_pin"),
    path("pins/<uuid:pin_id>/remove/", pictures.remove_pin, name="remove_pin"),
    path("room/<slug:link>/<uuid:picture_id>.webp", pictures.room_picture, name="room_picture"),
    *loot_urls,
    *clock_urls,
    path("characters/<uuid:character_id>/", include(character_urls)),
]
