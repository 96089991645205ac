from django.contrib import admin
from django.urls import include, path, re_path

from game.web import (
    device_link,
    errors,
    export,
    history,
    home,
    installing,
    invites,
    new_table,
    notifications,
    pages,
    replays,
    review,
    table_changes,
)
from game.web.api import push, site, tables

REPLAY = r"^replay/(?P<pk>[0-9]{1,18})-(?P<key>[0-9a-f]+)"

urlpatterns = [
    path("", home.home, name="home"),
    path("games", home.games, name="games"),
    path("play/computer", new_table.play_computer, name="play-computer"),
    path("play/friends", new_table.play_friends, name="play-friends"),
    path("join", pages.join, name="join"),
    path("rules", pages.rules, name="rules"),
    path("far-away", invites.sharing_help),
    path("learn", pages.lesson, name="learn"),
    path("learn/<int:number>", pages.lesson),
    path("puzzles", pages.puzzle, name="puzzles"),
    path("puzzles/<int:number>", pages.puzzle),
    path("t/<str:code>", pages.table, name="table"),
    path("t/<str:code>/", pages.table),
    path("t/<str:code>/qr.svg", invites.qr_code, name="qr-code"),
    path("t/<str:code>/rules", table_changes.change_rules, name="change-rules"),
    path("t/<str:code>/clear", table_changes.give_up, name="clear"),
    path("t/<str:code>/rounds/<int:number>", replays.find_replay),
    re_path(rf"{REPLAY}/?$", replays.replay, name="replay"),
    re_path(rf"{REPLAY}/review$", review.review),
    re_path(rf"{REPLAY}/again$", review.try_again),
    path("t/<str:code>/deals", replays.deals, name="deals"),
    path("history", history.history, name="history"),
    path("profile", history.profile, name="profile"),
    path("account/download", export.download, name="download"),
    path("account/device", device_link.offer, name="offer-handover"),
    path("account/device/<str:key>", device_link.accept, name="accept-handover"),
    path("notifications", notifications.choose, name="notifications"),
    path("notifications/confirm/<slug:key>", notifications.confirm_email, name="confirm-email"),
    path("notifications/stop/<slug:key>", notifications.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("installed/<str:key>", installing.installed, name="installed"),
    path("", include("accounts.urls")),
    path("healthz", site.health),
    path("api/guests", site.guests),
    path("api/session", site.session),
    path("api/tables", tables.tables),
    path("api/tables/<str:code>/seen", tables.mark_seen),
    path("api/push", push.push),
    re_path("^api/", site.unknown),
    path("admin/", admin.site.urls),
]

handler404 = errors.not_found
handler500 = errors.server_error
