"""The admin site: its sign-in, and its first page."""

from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.models import AnonymousUser, Group
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import URLPattern, URLResolver

from accounts.forms import SignInForm
from accounts.views.sign_in import keep_guest
from game.admin import health, overview, wall
from game.common import news
from game.common.errors import RefusedError
from game.common.messages import msg
from game.models import Report, Table


class StaffSignInForm(SignInForm, AdminAuthenticationForm):
    mismatch = "That is not the username and password of a staff account."


class AdminSite(admin.AdminSite):
    site_header = site_title = "Kings Corner"
    index_title = "Games in play"
    index_template = "admin/overview.html"
    login_form = StaffSignInForm
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # "View on site" would give any staff user the link of any club or table, by its number.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Groups are listed only on a site that has some. A user's page can add the first."""
        apps = super().get_app_list(request, app_label)
        if app_label or Group.objects.exists():
            return apps
        return [app for app in apps if app["app_label"] != "auth"]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Drops NUL characters from searches and filters, since PostgreSQL raises on them.

        It also has every open page rendered again after a change, which could be to anything.
        """

        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if "%00" in (query := request.GET.urlencode()):
                request.GET = QueryDict(query.replace("%00", ""))
            if "%00" in request.POST.urlencode() or "\0" in request.path:
                raise RefusedError("malformed", msg("Text can’t contain a NUL character."))
            response = view(request, *args, **kwargs)
            if request.method == "POST":
                news.announce(news.EVERYTHING)
            return response

        return super().admin_view(guarded, cacheable)

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        keep_guest(request)
        # Or Django would greet a guest with a warning that has their generated username in it.
        extra_context = {**(extra_context or {}), "user": AnonymousUser()}
        return super().login(request, extra_context)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        context: dict[str, Any] = {}
        if request.user.has_perm("game.view_table"):
            choice = wall.Choice.typed(request.GET.get("page", ""), request.GET.get("q", ""))
            context |= wall.WallFeed.context(request, choice)
            context |= overview.NowFeed.context(request, "") | {"chart": overview.games_per_day()}
        if request.user.has_perm("game.view_report"):
            context["reports"] = Report.objects.filter(handled=False).count()
        if request.user.has_perm("game.change_sitesettings"):
            checks = health.checks().items()
            context["failing"] = {name: each for name, each in checks if each.verdict == "Failing"}
        context["may_list_games"] = self.get_model_admin(Table).has_view_permission(request)
        return super().index(request, context)
