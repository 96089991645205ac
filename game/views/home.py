"""The home page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.guests import signed_in
from game.common.views import uncached_page
from game.computer.levels import LEVEL_TITLES
from game.engine.choosing import STANDARD, rules_name
from game.engine.scoring import SYSTEMS
from game.features.clubs.feeds import OwnClubsFeed
from game.features.daily import deals, puzzle_streaks
from game.features.daily.views import result_of
from game.features.notifications.views import push_state
from game.features.ratings import ladder
from game.models import Rating, SiteSettings
from game.views import offers
from game.views.own_games import OwnGamesFeed
from game.web.forms import ComputerForm
from game.web.new_table import last_choices
from game.web.rule_links import read_form_values


@uncached_page
def home(request: HttpRequest) -> HttpResponse:
    last = last_choices(request, ComputerForm)
    rules = read_form_values(last)
    context: dict[str, Any] = {
        "opponents": int(last["opponents"]),
        "level": LEVEL_TITLES[last["level"]],
        "rules_name": rules_name(rules),
        "scoring": "" if rules.scoring == STANDARD.scoring else SYSTEMS[rules.scoring].title,
        "is_mixed": last["mix"] == "mixed" and last["opponents"] != "1",
        "has_lobby": SiteSettings.current().lobby,
        "push": push_state(request),
    }
    context |= OwnGamesFeed.context(request, request.GET.get("page", ""))
    context |= OwnClubsFeed.context(request, "") | _progress(request)
    context["has_played"] = bool(context.get("has_finished_a_game") or context.get("page"))
    standing = context.get("standing")
    context["rated_level"] = (standing.suggested or standing.level) if standing else last["level"]
    return render(request, "home.html", context | {"level_titles": LEVEL_TITLES})


def _progress(request: HttpRequest) -> dict[str, Any]:
    user, today = signed_in(request), timezone.localdate()
    if user is None:
        return {}
    daily = deals.try_of(user.pk, today)
    result = daily and daily.finished_at and deals.results(today).filter(user=user).first()
    return {
        **offers.for_home_page(request, user),
        "rating": Rating.objects.filter(user=user).first(),
        "standing": ladder.standing(user),
        "daily_has_begun": daily is not None,
        "daily_result": result_of(result) if result else None,
        "puzzle_is_solved": user.puzzle_attempts.filter(day=today).exclude(solved_on=None).exists(),
        "puzzle_streak": puzzle_streaks.streak(user, today),
    }
