import os
from datetime import timedelta
from pathlib import Path

from csp.constants import NONE, SELF

from polarhack_site import configuration, data_folder

_package = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package, and a clone beside it.
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent
DATA_DIR = data_folder.locate()
SECRET_KEY = configuration.secret_key() or data_folder.secret_key(DATA_DIR)
DEBUG = False

SIGN_UP_IS_OPEN = configuration.sign_up_is_open()
STORAGE_BYTES = configuration.storage_bytes()
PROXIES = configuration.proxies()
DISCORD_APP, DISCORD_KEY, DISCORD_TOKEN = configuration.discord_application()
PUBLIC_URL = configuration.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(configuration.host_of(PUBLIC_URL))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
if SECURE_SSL_REDIRECT:
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = int(timedelta(days=180).total_seconds())
    # These ask to bind every subdomain to HTTPS for good, which only the domain's owner may do.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "polarhack_site",
    "bot",
    "community",
    "herald",
    "story",
    "archive",
    "journeys",
    "world",
    "library",
    "encounters",
    "sheets",
    "notices",
    "campaigns",
    "engine",
    "accounts",
    "axes",
    "crispy_bootstrap5",
    "crispy_forms",
    "django_htmx",
    "template_partials",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "polarhack_site.middleware.NoNulMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "polarhack_site.middleware.UnknownHostMiddleware",
    "polarhack_site.middleware.DatabaseFilesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.SignInMiddleware",
    "accounts.middleware.TimeZoneMiddleware",
    "accounts.middleware.TooManyTriesMiddleware",
    "engine.web.middleware.RefusalMiddleware",
    "engine.web.middleware.RegionsMiddleware",
    "engine.web.middleware.IdempotencyMiddleware",
    "axes.middleware.AxesMiddleware",
    "engine.quotas.StorageMiddleware",
]

ROOT_URLCONF = "polarhack_site.urls"

_CACHED_LOADER = (
    "django.template.loaders.cached.Loader",
    ["engine.web.templates.Loader", "django.template.loaders.app_directories.Loader"],
)
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", [_CACHED_LOADER])],
            "builtins": [
                "engine.templatetags.design",
                "engine.templatetags.regions",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

DATABASES = {"default": configuration.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Rendered entries and live regions, of about 2 KB each. Each process has its own.
CACHES = {
    name: {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": limit, "CULL_FREQUENCY": 20},
    }
    for name, limit in (("default", 2000), ("regions", 1500))
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "accounts.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:login"
LOGIN_REDIRECT_URL = "campaigns:home"
SESSION_ENGINE = "accounts.backends"
# Sessions last a year, since groups may meet weeks apart.
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())
CSRF_FAILURE_VIEW = "polarhack_site.views.csrf_failure"

AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
# Name and address together: a table shares one address, and a stranger must not lock a name out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "accounts.lockout.name_tried"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
# Browsers ignore this header over the plain HTTP of `serve --lan`, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None

# Only tests set this: where their stand-in for Discord listens, on loopback.
_stand_in_port = os.environ.get("POLARHACK_TEST_DISCORD_PORT")
DISCORD_STAND_IN = f"http://127.0.0.1:{int(_stand_in_port)}" if _stand_in_port else ""
# The same, for their stand-in for every push service.
_push_port = os.environ.get("POLARHACK_TEST_PUSH_PORT")
PUSH_STAND_IN = f"http://127.0.0.1:{int(_push_port)}" if _push_port else ""

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATICFILES_FINDERS = [
    "polarhack_site.bundles.BundleFinder",
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
]
STORAGES = {
    "staticfiles": {"BACKEND": "polarhack_site.storage.StaticFiles"},
}
# Pages name only the hashed copies, and Brotli is slow to compress the others as well.
SERVESTATIC_KEEP_ONLY_HASHED_FILES = True

FILE_UPLOAD_TEMP_DIR = DATA_DIR
# A pasted list may be 2 MB, and grows when it is encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20

USE_I18N = False
TIME_ZONE = "UTC"

# With debug off, Django would otherwise report errors only by e-mail.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
}
