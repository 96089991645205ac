"""The questions, and the sheet that they end in. The address carries the rules and their name.

So Back undoes an answer, and a link that was sent works whatever its sender later removes.
"""

from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.forms import NameField
from accounts.guests import personal, signed_in, user_or_new_guest
from accounts.models import User
from game.common import limits
from game.common.errors import RefusedError
from game.common.messages import Message
from game.common.names import clean_rules_name
from game.common.translation import translate
from game.common.views import form_page, posted, render_form, uncached_page
from game.engine.choosing import (
    OPTIONS,
    STANDARD,
    RulesError,
    changed_options,
    read_rules,
    rules_name,
    scoring_summary,
)
from game.engine.rules import GROUP_TITLES, MIN_PLAYERS, Rules
from game.engine.scoring import SYSTEMS
from game.features.rule_sets import saved
from game.features.rule_sets.questions import QUESTIONS
from game.web.invites import invite
from game.web.rule_links import link_text, read_link


class NameForm(forms.Form):
    name = NameField(gettext_lazy("A name for these rules"), clean_rules_name, "off")


@uncached_page
def question(request: HttpRequest, number: int = 1) -> HttpResponse:
    if not 1 <= number <= len(QUESTIONS):
        raise Http404
    try:
        so_far = read_link(request.GET.get("rules", ""))
    except RulesError as error:
        return _bad_link(request, error)
    chosen = {name: getattr(so_far, name) for name in changed_options(so_far)}
    is_last, asked = number == len(QUESTIONS), QUESTIONS[number - 1]
    next_page = reverse("rule-sheet") if is_last else reverse("find-rules", args=[number + 1])
    answers = [
        (each, f"{next_page}?rules={link_text(read_rules(chosen | each.options, MIN_PLAYERS))}")
        for each in asked.answers
    ]
    context = {"number": number, "count": len(QUESTIONS), "question": asked, "answers": answers}
    return render(request, "rule_sets/question.html", context)


@form_page
def sheet(request: HttpRequest) -> HttpResponse:
    try:
        rules = read_link(request.GET.get("rules", ""))
    except RulesError as error:
        return _bad_link(request, error)
    name, text = "", link_text(rules)
    with suppress(RefusedError):
        name = clean_rules_name(request.GET.get("name", ""))
    form = NameForm(posted(request), initial={"name": name})
    if form.is_valid():
        try:
            keeper = user_or_new_guest(request)
            limits.CLUB_AND_LOBBY_CHANGES.spend(str(keeper.pk))
            saved.keep(keeper, form.cleaned_data["name"], rules)
            return redirect(_sheet_path(text, form.cleaned_data["name"]))
        except RefusedError as refusal:
            form.add_error("name", translate(refusal.message))
    user = signed_in(request)
    return render_form(
        request,
        "rule_sets/sheet.html",
        form=form,
        name=name,
        preset=rules_name(rules),
        rules=text,
        sections=_sections(rules),
        kept=user and user.rule_sets.filter(name=name, rules=text).first(),
        link=invite(request, _sheet_path(text, name)),
    )


@require_POST
@personal
def remove(request: HttpRequest, user: User) -> HttpResponse:
    number = request.POST.get("number")
    for each in user.rule_sets.all():
        if str(each.pk) == number:
            each.delete()
            messages.info(request, _("Those rules are no longer beside your presets."))
            return redirect(_sheet_path(each.rules, each.name))
    return redirect("find-rules")


def _sheet_path(rules: str, name: str) -> str:
    query = {"rules": rules} | ({"name": name} if name else {})
    return f"{reverse('rule-sheet')}?{urlencode(query, safe=':,/')}"


def _bad_link(request: HttpRequest, error: RulesError) -> HttpResponse:
    page = "rule_sets/bad_link.html"
    return render(request, page, {"link_error": error}, status=HTTPStatus.BAD_REQUEST)


def _sections(rules: Rules) -> dict[Message, list[tuple[Message, bool]]]:
    """Every rule in a sentence, under its heading, with whether it differs from the standard."""
    sections: dict[Message, list[tuple[Message, bool]]] = {t: [] for t in GROUP_TITLES.values()}
    changed = changed_options(rules)
    for name, option in OPTIONS.items():
        if option.group != "scoring" and option.applies(rules.scoring):
            sentence = option.describe(getattr(rules, name))
            sections[GROUP_TITLES[option.group]].append((sentence, name in changed))
    scoring = [(scoring_summary(rules), "scoring" in changed)]
    if rules.scoring != STANDARD.scoring:
        scoring.append((SYSTEMS[rules.scoring].goal(rules), True))
    return sections | {GROUP_TITLES["scoring"]: scoring}
