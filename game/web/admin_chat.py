"""The chat on the admin's page for a game or a club. `admin/chat.html` shows it."""

from typing import Any, ClassVar, Final

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from game.models import ChatLine, ClubChatLine
from game.web.admin_base import ListingWithPages, Shown, users_named

LINES_ON_A_PAGE: Final = 50


class ChatAdmin(ListingWithPages[Shown]):
    """Reading and removing lines take the permissions of `chat_model`."""

    chat_model: ClassVar[type[ChatLine] | type[ClubChatLine]]

    def lines_of(self, shown: Shown) -> QuerySet[Any]:
        raise NotImplementedError

    def line_removed(self, shown: Shown) -> None:
        """For subclasses. Open pages follow any change in the admin by themselves."""

    def may_read_chat(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"game.view_{self.chat_model.__name__.lower()}")

    def may_remove_chat(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"game.delete_{self.chat_model.__name__.lower()}")

    def lines_matching(self, text: str) -> QuerySet[Any]:
        return self.chat_model.objects.filter(_with_words_or_by(text))

    def chat(self, request: HttpRequest, shown: Shown) -> dict[str, Any]:
        """The template's context. The first page has the latest lines."""
        if not self.may_read_chat(request):
            return {}
        lines = self.lines_of(shown).select_related("user").order_by("-pk")
        if text := " ".join(request.GET.get("q", "").split()):
            lines = lines.filter(_with_words_or_by(text))
        page = Paginator(lines, LINES_ON_A_PAGE).get_page(request.GET.get("page"))
        removal = self._address("remove_line", shown) if self.may_remove_chat(request) else ""
        return {"has_chat": True, "page": page, "chat_search": text, "line_removal": removal}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.remove_line))
        name = f"game_{self.opts.model_name}_remove_line"
        return [path("<int:pk>/remove-line/", view, name=name), *super().get_urls()]

    def remove_line(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.may_remove_chat(request):
            raise PermissionDenied
        shown, number = get_object_or_404(self.model, pk=pk), request.POST.get("number", "")[:18]
        with transaction.atomic():
            if self.lines_of(shown).filter(pk=number if number.isdecimal() else 0).delete()[0]:
                self.line_removed(shown)
                # Without its words, which would otherwise live on in the log.
                self.log_change(request, shown, "Removed a line of chat.")
        self.message_user(request, "The line is gone.")
        if self.has_view_permission(request) and self.get_object(request, str(pk)):
            return redirect(self._address("change", shown))
        return redirect("admin:index")

    def _address(self, view: str, shown: Shown) -> str:
        return reverse(f"admin:game_{self.opts.model_name}_{view}", args=[shown.pk])


def _with_words_or_by(text: str) -> Q:
    return Q(text__icontains=text) | Q(user__in=users_named(text))
