"""The pages of the lessons and the puzzles."""

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from game.common.messages import Message, msg
from game.common.translation import translate
from game.common.views import uncached_page
from game.models import PuzzleAttempt
from game.practice import lessons, puzzles


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "learn.html", every_lesson())


def every_lesson() -> dict[str, object]:
    courses: dict[str, list[tuple[int, Message, str]]] = {"rules": [], "strategy": []}
    for number, each in lessons.LESSONS.items():
        courses[each.course].append((number, msg(each.title), each.picture))
    return {"courses": courses}


@require_safe
def lesson(request: HttpRequest, number: int) -> HttpResponse:
    if number not in lessons.LESSONS:
        raise Http404
    about = msgspec.to_builtins(lessons.about(number), enc_hook=translate)
    page = {"socket": f"/ws/lessons/{number}", "lesson": about}
    return render(request, "app.html", {"script": "lesson.tsx", "page": page})


@uncached_page
@ensure_csrf_cookie
def puzzle(request: HttpRequest, number: int | None = None) -> HttpResponse:
    today = timezone.localdate()
    number = puzzles.number_for(today) if number is None else number
    if number not in puzzles.PUZZLES:
        raise Http404
    own = PuzzleAttempt.objects.filter(user=request.user.pk or 0, day=puzzles.day_of(number, today))
    page = {
        "socket": f"/ws/puzzles/{number}",
        "puzzle": puzzles.about(number, today),
        "wasSolved": own.exclude(solved_on=None).exists(),
        "hasUser": request.user.is_authenticated,
    }
    return render(request, "app.html", {"script": "puzzle.tsx", "page": page})
