"""Every setting, with safe defaults. docs/hosts/settings.md lists the environment variables."""

import os
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language

from config import environment
from config.databases import database_settings
from game.common import public_address
from game.server import data_folder, secret_key

django_stubs_ext.monkeypatch()
# Not django-environ's reader, which takes a value that starts with $ for another variable's name.
env = os.environ.get

ROOT = Path(__file__).resolve().parent.parent
FRONTEND_DIR = ROOT / "frontend"
DATA_DIR = data_folder.prepare()

SECRET_KEY = secret_key.trimmed(secret_key.as_written(DATA_DIR))
PUBLIC_URL = environment.read_public_url(env("KINGS_CORNER_PUBLIC_URL", ""))  # or set by a tunnel
TRUSTED_PROXIES = environment.read_proxies(env("KINGS_CORNER_TRUSTED_PROXIES", ""))
PUSH_ORIGINS = environment.read_push_origins(env("KINGS_CORNER_PUSH_ORIGINS", ""))
RATE_LIMITS = env("KINGS_CORNER_RATE_LIMITS", "on").strip().lower() != "off"
LAN_ADDRESS = ""  # set by `serve` when it listens beyond this computer
INSTALLATION = ""  # set by `serve`, from the database
METRICS_ADDRESS = environment.read_listening_address(env("KINGS_CORNER_METRICS", ""))

DEBUG = False
ALLOWED_HOSTS = ["*"]  # game.server.gate checks the host, for pages and sockets alike
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LOCALE_PATHS = [ROOT / "game" / "locale"]
# English, and every language that has a catalog.
LANGUAGES = [
    (code, code)
    for code in (
        "en",
        *sorted(to_language(po.parts[-3]) for po in LOCALE_PATHS[0].glob("*/*/*.po")),
    )
]
LANGUAGE_COOKIE_NAME = "kings_corner_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"

INSTALLED_APPS = [
    "accounts",
    "game",
    "game.admin.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_vite",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "game.hosting.tunnel_security.TunnelSecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "game.web.browser_catalog.BrowserCatalogMiddleware",
    "game.web.pasted_links.PastedLinksMiddleware",
    "game.web.i18n.LocaleMiddleware",
    "game.common.time_zones.middleware",
    "game.web.errors.RefuseOtherCharsets",
    "accounts.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.bans.BanMiddleware",
    "game.hosting.carry_over.CarryOverMiddleware",
    "game.web.errors.RefusalsAsPages",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FRONTEND_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "django_vite.templatetags.django_vite",
                "game.web.i18n",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "game.web.every_page.context",
            ],
        },
    },
]

DATABASES = {"default": database_settings(env("DATABASE_URL", "").strip(), DATA_DIR)}

REDIS_URL = environment.read_redis_url(env("REDIS_URL", ""))
CHANNEL_LAYERS: dict[str, Any] = {}
if REDIS_URL:
    # The other Redis layer drops idle sockets and overflows silently.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "kings-corner"},
    }

EMAIL_URL = env("KINGS_CORNER_EMAIL_URL", "").strip()
SENDS_EMAIL = bool(EMAIL_URL)
if SENDS_EMAIL:
    globals().update(environment.read_email_url(EMAIL_URL))
EMAIL_TIMEOUT = 10
EMAIL_FROM = env("KINGS_CORNER_EMAIL_FROM", "").strip()

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]

# A guest's games last as long as the cookie. Ports on localhost share cookies, hence our own names.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_NAME = "kings_corner_session"
CSRF_COOKIE_NAME = "kings_corner_csrf"
globals().update(public_address.settings_for(PUBLIC_URL))
SILENCED_SYSTEM_CHECKS = [
    # HSTS for subdomains, and preloading it: the rest of the host's domain is not ours to bind.
    "security.W005",
    "security.W021",
    # Redirecting to HTTPS: the proxy in front does, and health checks come by plain HTTP.
    "security.W008",
]
CSRF_FAILURE_VIEW = "game.web.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

# Files are served from where they are installed, so there is nothing to collect.
STATIC_URL = "/static/"
STATICFILES_DIRS = [FRONTEND_DIR / "dist"]
DJANGO_VITE = {"default": {"manifest_path": FRONTEND_DIR / "dist" / "vite-manifest.json"}}

LOG_LEVEL = env("KINGS_CORNER_LOG_LEVEL", "").strip().upper() or "WARNING"
if LOG_LEVEL not in ("INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured("KINGS_CORNER_LOG_LEVEL must be info, warning or error.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"not_an_outage": {"()": "config.logs.NotAnOutage"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR", "handlers": []},
        "django.request": {"filters": ["not_an_outage"]},
        "game": {"level": LOG_LEVEL},
        # These repeat themselves for as long as an outage lasts. `game.metrics` tells of it once.
        "channels_redis": {"level": "CRITICAL"},
        "daphne.server": {"level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
