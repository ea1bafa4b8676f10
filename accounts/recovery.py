from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.models import User


def path(user: User) -> str:
    """The token covers the password's hash, so using the link spends it."""
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:recover", args=[user_id, default_token_generator.make_token(user)])
