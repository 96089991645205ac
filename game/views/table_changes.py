"""Pages that change a table."""

import secrets
import sys

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guests import personal
from accounts.models import User
from game.common.errors import RefusedError, require
from game.common.messages import msg
from game.common.views import form_page, posted, render_form
from game.models import Table
from game.services import calls, chat_and_requests, seen, unfinished_games
from game.services.blocking_table import BlockingTable
from game.services.presence import users_at
from game.table.commands import ConfigureCommand
from game.table.decide import matches
from game.table.decide.calls import check_may_set
from game.web import costly_pages, errors
from game.web.call_form import CallForm
from game.web.forms import RulesForm
from game.web.invites import invite
from game.web.new_table import remember
from game.web.table_lookup import table_or_404


@personal
def change_rules(request: HttpRequest, user: User, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    # What the models can tell is checked first, since a dealt table's log may be long.
    if not table.seats.filter(user=user, left=False).exists():
        raise RefusedError("forbidden", msg("Only the host can change the rules."))
    require(not table.is_dealt, msg("The rules can only be changed before the deal."), "illegal")
    with costly_pages.limited(request):
        loaded = BlockingTable(table)
    context = loaded.context(user.pk)
    matches.check_may_configure(context)
    current = RulesForm.values_of(context.state.settings)
    form = RulesForm(posted(request, current), initial=current, players=len(context.state.players))
    link = invite(request, "/play/friends").url
    page = {"form": form, "table": table, "present_at": table.code, "link": link}
    if not form.is_valid():
        return render_form(request, "change_rules.html", **page)
    chosen = {"id": secrets.token_hex(8), **msgspec.to_builtins(form.settings())}
    command = msgspec.convert(chosen, ConfigureCommand)
    loaded.note_present(users_at(table.pk))
    try:
        loaded.submit(user.pk, command)
    except RefusedError as refusal:
        return errors.above_form(request, refusal, "change_rules.html", **page)
    remember(request, form)
    return redirect(table)


@form_page
@personal
def change_call(request: HttpRequest, user: User, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    form = CallForm(posted(request), initial={"call_link": table.call_link})
    with costly_pages.limited(request):
        if form.is_valid():
            calls.set_link(table, user.pk, form.cleaned_data["call_link"])
            return redirect(table)
        check_may_set(BlockingTable(table).context(user.pk))
    return render_form(request, "table_call.html", form=form, present_at=table.code)


@require_POST
@personal
def give_up(request: HttpRequest, user: User, code: str) -> HttpResponse:
    table = table_or_404(request, code)
    user.seats.filter(table=table, result_unseen=True).update(result_unseen=False)
    if table.finished_at:
        seen.mark(user, table.code, version=0, line=sys.maxsize)
    if user.lost_seats.filter(seat__table=table).delete()[0]:
        chat_and_requests.revise(Table.objects.filter(pk=table.pk))
    with costly_pages.limited(request):
        unfinished_games.give_up(table, user)
    return redirect("home")
