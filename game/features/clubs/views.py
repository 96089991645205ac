"""A club's own page, and what every member can do on it."""

from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from typing import Any, Final

from django.core.paginator import Paginator
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import personal
from accounts.models import User
from game.common import limits, names
from game.common.errors import RefusedError
from game.common.views import address_of, form_page, posted, render_form, uncached_page
from game.engine.choosing import rules_name
from game.engine.scoring import SYSTEMS
from game.features.clubs import activity, lookup, membership, standings
from game.features.clubs.forms import ClubNameForm
from game.features.notifications.views import push_state
from game.models import Club, ClubChatLine, LogRow, Membership, Seat, Table, Tournament
from game.services.create_table import check_may_create
from game.web import errors, invites
from game.web.introductions import IntroductionForm
from game.web.open_tables import describe_open_table
from game.web.table_lookup import table_or_404

MOST_GAMES_SHOWN: Final = 20
LINES_SHOWN: Final = 50
LEADERS_SHOWN: Final = 5
TOURNAMENTS_SHOWN: Final = 6
STALE_AFTER: Final = timedelta(hours=3)
RESULT_IS_NEWS_FOR: Final = timedelta(seconds=30)


@dataclass(frozen=True)
class ClubNews:
    club: Club
    unread: int
    games_to_join: int


@form_page
def create(request: HttpRequest) -> HttpResponse:
    check_may_create(request.user.pk)
    form, introduction = ClubNameForm(posted(request)), IntroductionForm(request)
    if form.is_valid() and introduction.is_valid():
        name, address = form.cleaned_data["club_name"], address_of(request)
        return redirect(membership.create(introduction.user(), address, name))
    return render_form(request, "clubs/new.html", form=form, introduction=introduction)


@require_POST
@personal
def create_from_group(request: HttpRequest, user: User, code: str) -> HttpResponse:
    name = _("%(name)s’s club") % {"name": user.name} if user.name else _("Our club")
    table, address = table_or_404(request, code), address_of(request)
    return redirect(
        membership.create_from_group(table, user, address, name[: names.MAX_CLUB_LENGTH])
    )


@form_page
def page(request: HttpRequest, code: str) -> HttpResponse:
    """Someone who is not a member sees only its name and a way to join."""
    limits.LIVE_PAGES.spend(address_of(request))
    club, introduction = lookup.club(code, request.user.pk), IntroductionForm(request)
    if introduction.is_valid():
        membership.join(club, introduction.user())
    if introduction.is_valid() or request.path != club.get_absolute_url():
        return redirect(club)
    member = membership.of(club, request.user.pk)
    if member is None:
        context = {"club": club, "introduction": introduction, "count": club.members.count()}
        return render_form(request, "clubs/join.html", **context)
    limits.COSTLY_PAGES.spend(address_of(request))
    usual = club.usual_settings
    context = {
        "leaders": standings.of_this_season(club)[:LEADERS_SHOWN],
        "usual": usual,
        "rules_name": rules_name(usual.rules),
        "scoring": SYSTEMS[usual.rules.scoring].title,
        "link": invites.invite(request, club.get_absolute_url()),
        "push": push_state(request),
    }
    return render(request, "clubs/club.html", context | _changing_parts(club, member))


@uncached_page
def live(request: HttpRequest, code: str) -> HttpResponse:
    """The parts of the page that it fetches again, to stay current."""
    limits.LIVE_PAGES.spend(address_of(request))
    club = lookup.club(code, request.user.pk)
    member = membership.check_member(club, request.user.pk)
    # Adding up the standings is the costly part, and only the end of a game changes them.
    has_news = club.tables.filter(finished_at__gt=timezone.now() - RESULT_IS_NEWS_FOR).exists()
    leaders = {"leaders": standings.of_this_season(club)[:LEADERS_SHOWN] if has_news else []}
    return render(request, "clubs/live.html", _changing_parts(club, member) | leaders)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return invites.qr_code_of(request, lookup.club(code, request.user.pk).get_absolute_url())


@require_POST
@personal
def new_game(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club, is_slow = lookup.club(code, user.pk), request.POST.get("when") == "days"
    return redirect(activity.new_game(club, user, address_of(request), is_slow))


@form_page
@personal
def chat(request: HttpRequest, user: User, code: str) -> HttpResponse:
    """Takes a message from the club page's script, or shows earlier ones."""
    club = lookup.club(code, user.pk)
    if request.method == "POST":
        try:
            activity.say(club, user, request.POST.get("text", ""), request.POST.get("key", ""))
        except RefusedError as refusal:
            return errors.as_json(refusal)
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    membership.check_member(club, user.pk)
    limits.COSTLY_PAGES.spend(address_of(request))
    shown = Paginator(_lines(club), LINES_SHOWN).get_page(request.GET.get("page"))
    return render(request, "clubs/chat.html", {"club": club, "page": shown, "lines": shown})


def news_for(user: User) -> list[ClubNews]:
    """For the home page."""
    own = list(user.memberships.filter(removed=False).select_related("club").order_by("pk"))
    if not own:
        return []
    is_unread = Q(club__memberships__in=own, pk__gt=F("club__memberships__read_line"))
    unread = dict(
        ClubChatLine.objects.filter(is_unread)
        .exclude(user=user)
        .values_list("club")
        .annotate(Count("pk"))
    )
    waiting = _open_tables().filter(club__in=[each.club_id for each in own], dealt_at=None)
    to_join = dict(waiting.exclude(seats__user=user).values_list("club").annotate(Count("pk")))
    return [ClubNews(m.club, unread.get(m.club_id, 0), to_join.get(m.club_id, 0)) for m in own]


def _changing_parts(club: Club, member: Membership) -> dict[str, Any]:
    activity.note_looking(member)
    unfinished = list(club.tables.filter(finished_at=None).only("pk", "club"))
    games = _open_tables().filter(club=club).order_by("-status", "-pk")[:MOST_GAMES_SHOWN]
    members = list(club.members)
    here = activity.who_is_here(members, unfinished) | {member.user_id}
    is_over = Q(phase=Tournament.Phase.FINISHED)
    tournaments = club.tournaments.exclude(is_over, round=0).annotate(is_over=is_over)
    return {
        "club": club,
        "is_organizer": members[0].pk == member.pk,
        "organizer": members[0],
        "members": sorted(
            ((each, each.user_id in here) for each in members), key=lambda m: not m[1]
        ),
        "games": [
            describe_open_table(table, member.user_id) for table in games.prefetch_related("seats")
        ],
        "tournaments": tournaments.order_by("is_over", "-pk")[:TOURNAMENTS_SHOWN],
        "lines": list(_lines(club)[:LINES_SHOWN]),
        "lines_shown": LINES_SHOWN,
    }


def _open_tables() -> QuerySet[Table]:
    """Less those that everyone has left, and live ones that nobody has touched for hours."""
    lately = LogRow.objects.filter(
        table=OuterRef("pk"), created_at__gt=timezone.now() - STALE_AFTER
    )
    seated = Seat.objects.filter(table=OuterRef("pk"), left=False).exclude(user=None)
    is_alive = Q(days__isnull=False) | Exists(lately)
    return Table.objects.filter(is_alive, Exists(seated), finished_at=None, pairings=None)


def _lines(club: Club) -> QuerySet[ClubChatLine]:
    return club.chat.select_related("user").order_by("-pk")
