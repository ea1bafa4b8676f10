from playwright.sync_api import expect

from campaigns.actions import membership
from campaigns.models import Campaign
from tests.archive.test_adventures import FILES
from tests.browser.conftest import PHONE
from tests.browser.hands import dialog, press, tab
from tests.world.pages import zipped


def test_a_new_gm_reaches_the_first_scene_and_shares_and_imports_prep(visit, cast):
    gm = visit(cast.gm, "campaigns:home")
    press(gm, "New campaign")
    dialog(gm).get_by_label("Campaign name").fill("Tonight")
    press(dialog(gm), "Start the campaign")
    expect(gm.get_by_role("heading", name="The Ninth Winter").first).to_be_visible()

    tonight = Campaign.objects.get(name="Tonight")
    membership.join(cast.player.user, tonight)
    phone = visit(cast.player, "sheets:mine", tonight, device=PHONE)
    phone.get_by_role("button", name="Play ").first.tap()
    expect(phone.get_by_role("button", name="Test STR")).to_be_visible()

    gm.get_by_role("link", name="World").first.click()
    gm.get_by_role("link", name="Mother Ketil").first.click()
    press(gm, "Open her shop")
    dialog(gm).get_by_role("button", name="Open", exact=True).click()
    tab(phone, "Scene")
    expect(phone.get_by_role("button", name="Buy Fur parka")).to_be_visible()

    press(gm, "Import or download")
    press(gm, "Share as an adventure")
    expect(dialog(gm).get_by_label("Campaign to copy to")).to_be_visible()
    with gm.expect_download() as download:
        press(dialog(gm), "Download")
    assert download.value.suggested_filename == "The Ninth Winter.zip"
    press(dialog(gm), "Preview a copy")
    expect(dialog(gm)).to_contain_text("10 encounters")
    expect(dialog(gm).get_by_role("heading", name="version 1")).to_be_in_viewport()
    assert not cast.campaign.entries.filter(lines__text__contains="imports")
    dialog(gm).get_by_role("button", name="Copy", exact=True).click()
    expect(gm.get_by_text(f"Copied to {cast.campaign}")).to_be_visible()

    gm.set_viewport_size(PHONE["viewport"])
    press(gm, "Import or download")
    press(gm, "Import an adventure")
    file = {"name": "quay.zip", "mimeType": "application/zip", "buffer": zipped(FILES)}
    dialog(gm).get_by_label("File").set_input_files(file)
    press(dialog(gm), "Preview")
    expect(dialog(gm)).to_contain_text("5 pages, 1 encounter")
    press(dialog(gm), "Import")
    expect(gm.get_by_role("link", name="The Mill").first).to_be_visible()
