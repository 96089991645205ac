"""Keeps a user's named sets of rules."""

from typing import Final

from django.db import transaction

from accounts.guests import SOMEONE_ELSES_FORM
from accounts.models import User
from game.common.errors import require
from game.common.messages import msg
from game.common.names import numbered
from game.engine.rules import Rules
from game.web.rule_links import link_text

MOST_SETS: Final = 10


@transaction.atomic
def keep(user: User, name: str, rules: Rules) -> None:
    """A second tap does nothing, and other rules of that name are never replaced."""
    require(User.lock_active([user.pk]), SOMEONE_ELSES_FORM)
    kept, text = dict(user.rule_sets.values_list("name", "rules")), link_text(rules)
    if kept.get(name) == text:
        return
    taken = msg("You already have other rules of that name. Choose another name.")
    require(numbered(name, kept) == name, taken, "illegal")
    full = msg("You can keep {most} sets of rules. Remove one first.", most=MOST_SETS)
    require(len(kept) < MOST_SETS, full, "illegal")
    user.rule_sets.create(name=name, rules=text)


def move_to_account(user: User, guest: User, **signal: object) -> None:
    """None is lost, even past the limit. Other rules with a name that is taken get a number."""
    kept = dict(user.rule_sets.values_list("name", "rules"))
    for each in guest.rule_sets.all():
        if kept.get(each.name) != each.rules:
            each.user, each.name = user, numbered(each.name, kept)
            each.save()
            kept[each.name] = each.rules
