from django.contrib.auth import authenticate, login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import ensure_csrf_cookie

from benchmarks.floor.models import Row


@login_required
def commit(request: HttpRequest) -> HttpResponse:
    Row(text="a roll").save()
    return HttpResponse(status=204)


@ensure_csrf_cookie
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        login(request, authenticate(request, **request.POST.dict()))
    return HttpResponse()


urlpatterns = [
    path("commit/", commit),
    path("accounts/login/", sign_in),
    path("healthz", lambda request: HttpResponse()),
]
