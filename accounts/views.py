from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth import authenticate, login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from accounts import forms, rates
from accounts.models import User

# The first backend only enforces lockouts.
BACKEND = settings.AUTHENTICATION_BACKENDS[-1]
JUST_NOW = timedelta(minutes=5)


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    form = forms.SignUpForm(request.POST if request.method == "POST" else None)
    destination = request.GET.get("next", "")
    if not (destination.startswith("/") and url_has_allowed_host_and_scheme(destination, None)):
        destination = settings.LOGIN_REDIRECT_URL
    if not (settings.SIGN_UP_IS_OPEN or request.user.is_authenticated or _is_host(request)):
        return render(request, "accounts/by_invite.html", status=HTTPStatus.FORBIDDEN)
    if request.user.is_authenticated or admit(request, form):
        return redirect(destination)
    return render(request, "accounts/sign_up.html", {"form": form})


def first_account_path() -> str:
    """For the server's console. Whoever finds a public address first must not get the account."""
    return reverse("accounts:signup", query={"key": _first_account_key()})


def _first_account_key() -> str:
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:24]


def _is_host(request: HttpRequest) -> bool:
    # The link outlasts its account by a moment, for the second half of a double tap.
    is_spent = User.objects.exclude(signed_up_at__gt=timezone.now() - JUST_NOW).exists()
    return not is_spent and constant_time_compare(request.GET.get("key", ""), _first_account_key())


def admit(request: HttpRequest, form: forms.SignUpForm) -> User | None:
    """Make the account and sign it in, or leave the reason on the form."""
    if form.is_bound:
        rates.SIGN_UPS.check(request)
        rates.SIGN_UPS.count(request)
    user = _create_account(form) if form.is_valid() else None
    user = user or _made_by_first_tap(request, form)
    if user:
        login(request, user, BACKEND)
    return user


def _create_account(form: forms.SignUpForm) -> User | None:
    try:
        return User.objects.create_user(**form.cleaned_data, signed_up_at=timezone.now())
    except IntegrityError:
        form.add_error("username", forms.NAME_TAKEN)
        return None


def _made_by_first_tap(request: HttpRequest, form: forms.SignUpForm) -> User | None:
    """After a double tap the browser keeps only the second answer, which must sign in too."""
    if list(form.errors) != ["username"]:
        return None
    name = form.data.get("username", "").strip()
    if not User.objects.filter(username=name, signed_up_at__gt=timezone.now() - JUST_NOW).exists():
        return None
    return authenticate(request, username=name, password=form.cleaned_data["password"])


class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = forms.SignInForm


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    form_class = forms.ChangePasswordForm
    success_url = reverse_lazy(settings.LOGIN_REDIRECT_URL)
    success_message = "Your password is changed, and your other devices are signed out."


class Recover(auth_views.PasswordResetConfirmView):
    template_name = "accounts/password.html"
    form_class = forms.NewPasswordForm
    success_url = reverse_lazy(settings.LOGIN_REDIRECT_URL)
    post_reset_login = True
    post_reset_login_backend = BACKEND


@login_not_required
@require_POST
def choose_theme(request: HttpRequest) -> HttpResponse:
    """Safari keeps a cookie that a script sets for only a week, and groups meet weeks apart."""
    response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    if (theme := request.POST.get("theme")) in ("dark", "light"):
        response.set_cookie("theme", str(theme), settings.SESSION_COOKIE_AGE, samesite="Lax")
    else:
        response.delete_cookie("theme")
    return response
