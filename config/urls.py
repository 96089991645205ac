from django.contrib import admin
from django.urls import include, path, re_path

from game.web import (
    api,
    device_link,
    errors,
    export,
    history,
    invites,
    new_table,
    pages,
    replays,
    review,
    table_changes,
)

REPLAY = r"^replay/(?P<pk>[0-9]{1,18})-(?P<key>[0-9a-f]+)"

urlpatterns = [
    path("", pages.home, name="home"),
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
    path("", include("accounts.urls")),
    path("healthz", api.health),
    path("api/guests", api.guests),
    path("api/session", api.session),
    path("api/tables", api.tables),
    re_path("^api/", api.unknown),
    path("admin/", admin.site.urls),
]

handler404 = errors.not_found
handler500 = errors.server_error
