"""Signing in to a real server, through its form."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password

from tests.cast import PASSWORD, url


def hash_as_the_server_does(user):
    user.password = make_password(PASSWORD, hasher=PBKDF2PasswordHasher())
    user.save()


def sign_in(client, name, password, **headers):
    client.get(url("accounts:login"))
    data = {
        "username": name,
        "password": password,
        "csrfmiddlewaretoken": client.cookies["csrftoken"],
    }
    origin = {"Origin": str(client.base_url).rstrip("/")}
    return client.post(url("accounts:login"), data=data, headers=origin | headers).status_code
