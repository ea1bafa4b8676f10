import io
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from tests.cast import PASSWORD, Visitor

pytestmark = pytest.mark.django_db


def sign_in(name, password=PASSWORD):
    return Visitor().post("/accounts/login/", {"username": name, "password": password})


def sign_up(name, password=PASSWORD, to=""):
    return Visitor().post(f"/accounts/signup/{to}", {"username": name, "password": password})


@pytest.mark.parametrize(
    ("name", "typed"), [("Åsa", "åSA"), ("Straße", "STRASSE"), ("A & <b> ❄", "a & <B> ❄")]
)
def test_names_ignore_case_and_stay_as_typed(name, typed):
    assert sign_up(name).status_code == 302
    assert User.objects.get().username == name
    assert sign_in(typed).status_code == 302
    assert "already has that name" in sign_up(typed).text


def test_a_weak_password_is_refused_and_the_name_is_kept():
    page = sign_up("Åsa", "short").text
    assert "too short" in page
    assert 'value="Åsa"' in page
    assert not User.objects.exists()


def test_signing_up_never_leads_to_another_site():
    assert sign_up("Åsa", to="?next=//elsewhere.example/").url == "/"


def test_failed_sign_ins_lock_that_name_in_any_case_and_no_other(cast):
    for n in range(8):
        sign_in("GM" if n % 2 else "gm", "wrong")
    assert sign_in("gm").status_code == 429
    assert sign_in("player").status_code == 302


def test_changing_the_password_signs_other_devices_out(cast):
    phone, laptop = Visitor(cast.gm), Visitor(cast.gm)
    new = {"new_password1": "a longer winter", "new_password2": "a longer winter"}
    laptop.post("/accounts/password/", {"old_password": PASSWORD, **new})
    assert (laptop.get("/").status_code, phone.get("/").status_code) == (200, 302)
    assert sign_in("gm", "a longer winter").status_code == 302


def test_a_recovery_link_works_once_and_lifts_a_lockout(cast):
    for _ in range(8):
        sign_in("player", "wrong")
    output = io.StringIO()
    call_command("reset_link", "PLAYER", stdout=output)
    link = urlsplit(output.getvalue().strip()).path
    visitor = Visitor()
    new = {"new_password1": "a longer winter", "new_password2": "a longer winter"}
    visitor.post(visitor.get(link).url, new)
    assert visitor.get("/").status_code == 200
    assert sign_in("player", "a longer winter").status_code == 302
    assert "has been used" in Visitor().get(link).text


def test_a_recovery_link_needs_someone_of_that_name():
    with pytest.raises(CommandError, match="Nobody here is called ghost"):
        call_command("reset_link", "ghost")


def test_an_expired_sign_in_never_swaps_a_page_into_a_fragment(cast):
    response = Visitor().send("sheets:test", cast.veikko, "STR")
    assert (response.status_code, response.text) == (401, "")
