"""Everything that runs without being called: after an event, on a timer, on news or on a signal."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, Final

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import pre_migrate
from django.dispatch import Signal

from accounts import devices, lifecycle, mail
from accounts.models import password_changed
from game.admin.overview import NowFeed
from game.admin.wall import BoardFeed, WallFeed
from game.features.clubs import activity, game_nights, membership
from game.features.clubs import feeds as club_feeds
from game.features.coach import background_reviews
from game.features.daily import deals, puzzle_streaks
from game.features.lobby import moderation, quick_games
from game.features.lobby.listings import LobbyFeed
from game.features.notifications import (
    email_delivery,
    emails,
    push_delivery,
    subscriptions,
    triggers,
)
from game.features.notifications.alerts import AlertsFeed
from game.features.ratings import rated_games, updates
from game.features.rule_sets import saved as rule_sets
from game.features.tournaments import entries, rounds
from game.features.tournaments import feeds as tournament_feeds
from game.hosting.forms import saved_mail_server
from game.hosting.invitation import InvitationFeed
from game.jobs import outbox_delivery, periodic, runner, table_turns
from game.jobs.periodic import Job
from game.jobs.runner import Poller
from game.server import automatic_backups, reach
from game.server.keep_awake import KeepAwake
from game.services import account_changes, chat_and_requests, cleanup, feeds, lookup, outages
from game.services.feeds import Feed
from game.store import outbox
from game.views.own_games import OwnGamesFeed

# Each module lists its own, by the names that the outbox's rows store.
CONSUMERS: Final = (
    chat_and_requests.CONSUMERS
    | activity.CONSUMERS
    | quick_games.CONSUMERS
    | rated_games.CONSUMERS
    | updates.CONSUMERS
    | rounds.CONSUMERS
    | triggers.CONSUMERS
)
POLLERS: Final = {
    "outages": Poller(outages.keep_record, 1),
    "table_turns": Poller(table_turns.play_overdue, 1),
    "outbox": Poller(outbox_delivery.deliver_due, 1),
    "tournaments": Poller(rounds.seat_due, 1),
    "game_nights": Poller(game_nights.remind_due, 10),
    "push": Poller(push_delivery.send_due, 1),
    "email": Poller(email_delivery.send_due, 3),
    "keep_awake": Poller(KeepAwake().follow_the_games, 10),
    "network": Poller(reach.follow_the_network, 10),
    # Not at once after a restart, when everyone is reconnecting.
    "periodic": Poller(periodic.run_due, 120),
    "reviews": Poller(background_reviews.review_due, 120),
}
PERIODIC_JOBS: Final = {
    # First, so that it has whatever is about to be tidied away.
    "backup": Job(automatic_backups.daily, timedelta(days=1)),
    "tidy": Job(cleanup.tidy, timedelta(days=1)),
    "rebuild_checkpoints": Job(periodic.rebuild_checkpoints, timedelta(days=1)),
    "queue_reviews": Job(background_reviews.queue_outdated, timedelta(days=1)),
}
# By the kind that a page's `data-feed` names.
FEEDS: Final[dict[str, type[Feed[Any]]]] = {
    "alerts": AlertsFeed,
    "own-games": OwnGamesFeed,
    "own-clubs": club_feeds.OwnClubsFeed,
    "club": club_feeds.ClubFeed,
    "club-games": club_feeds.GamesFeed,
    "club-members": club_feeds.MembersFeed,
    "club-chat": club_feeds.ChatFeed,
    "standings": tournament_feeds.StandingsFeed,
    "entry": tournament_feeds.EntryFeed,
    "lobby": LobbyFeed,
    "invitation": InvitationFeed,
    "now": NowFeed,
    "wall": WallFeed,
    "board": BoardFeed,
}
RECEIVERS: Final[dict[Signal, list[Callable[..., object]]]] = {
    lifecycle.registered: [account_changes.broadcast_profile_change],
    lifecycle.renamed: [
        account_changes.rename_everywhere,
        account_changes.tell_pages,
        membership.remove_names,
        moderation.remove_names,
    ],
    lifecycle.face_changed: [account_changes.change_face_everywhere, account_changes.tell_pages],
    lifecycle.merging: [
        account_changes.tell_pages,
        account_changes.move_to_account,
        membership.move_to_account,
        moderation.move_to_account,
        entries.move_to_account,
        deals.move_to_account,
        puzzle_streaks.move_to_account,
        rule_sets.move_to_account,
        updates.move_to_account,
        subscriptions.move_to_account,
        account_changes.broadcast_profile_change,
    ],
    lifecycle.banned: [account_changes.let_smart_stand_in],
    lifecycle.deleting: [account_changes.give_up_every_table],
    lookup.showing_daily_cards: [deals.check_may_see],
    mail.mail_tried: [emails.record_for_the_admin],
    password_changed: [subscriptions.stop_telling_every_browser],
    devices.signed_out: [subscriptions.stop_telling_signed_out_devices],
    user_logged_out: [subscriptions.stop_telling_this_browser],
    pre_migrate: [automatic_backups.before_migrating],
}


def install() -> None:
    outbox.CONSUMERS.update(CONSUMERS)
    mail.saved_server = saved_mail_server
    feeds.FEEDS.update(FEEDS)
    runner.POLLERS.update(POLLERS)
    periodic.JOBS.update(PERIODIC_JOBS)
    for signal, receivers in RECEIVERS.items():
        for receiver in receivers:
            signal.connect(receiver)
