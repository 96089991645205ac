"""The page that explains the rules."""

import re
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.common import codes
from game.common.messages import Message, msg
from game.common.translation import translate
from game.engine.choosing import OPTIONS, STANDARD, bounds, differences, read_rules
from game.engine.rules import MIN_PLAYERS, PRESET_TITLES, PRESETS
from game.engine.scoring import SYSTEMS

_PRACTICE_PATH: Final = re.compile(
    r"^/(?:(?:learn|puzzles)(?:/[0-9]{1,4})?|offline/play|replay/[-0-9a-f]+/turns/[0-9]+)\Z"
)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "practice": next(iter(_PRACTICE_PATH.findall(request.GET.get("from", ""))), ""),
        "present_at": codes.read_code(request.GET.get("table", "")),
    }
    return render(request, "rules.html", context | every_rule())


def every_rule() -> dict[str, object]:
    return {
        "options": [
            (option, _sentences(name))
            for name, option in OPTIONS.items()
            if option.group != "scoring"
        ],
        "presets": {
            PRESET_TITLES[name]: differences(read_rules(preset, MIN_PLAYERS))
            for name, preset in PRESETS.items()
        },
        "own_values": OPTIONS["values"],
        "systems": SYSTEMS.values(),
    }


def _sentences(name: str) -> list[Message]:
    option = OPTIONS[name]
    if option.choices:
        return list(option.choices.values())
    limits = bounds(name)
    return [
        option.describe(getattr(STANDARD, name)),
        option.describe(translate(msg("{least} to {most}", least=limits.ge, most=limits.le))),
    ]
