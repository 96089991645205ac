from django.contrib import admin
from django.urls import include, path, re_path

from game.views import (
    device_link,
    home,
    installing,
    language,
    offers,
    offline,
    rules,
    table,
    table_changes,
    television,
)
from game.views.api import site, tables
from game.web import errors, invites, new_table

FEATURES = (
    "clubs",
    "coach",
    "daily",
    "history",
    "lobby",
    "notifications",
    "ratings",
    "rule_sets",
    "tournaments",
)

urlpatterns = [
    path("", home.home, name="home"),
    path("play/computer", new_table.play_computer, name="play-computer"),
    path("play/friends", new_table.play_friends, name="play-friends"),
    path("join", table.join, name="join"),
    path("rules", rules.rules, name="rules"),
    path("far-away", invites.sharing_help),
    path("offline", offline.download, name="offline"),
    path("offline/files", offline.files),
    path("offline/engine-<slug:version>.zip", offline.engine, name="offline-engine"),
    path("offline/home", offline.home, name="offline-home"),
    path("offline/play", offline.play, name="offline-play"),
    path("offline/learn", offline.learn, name="offline-learn"),
    path("offline/rules", offline.rules, name="offline-rules"),
    path("offline/unavailable", offline.unavailable),
    path("t/<str:code>", table.table, name="table"),
    path("t/<str:code>/", table.table),
    path("t/<str:code>/qr.svg", invites.qr_code, name="qr-code"),
    path("t/<str:code>/rules", table_changes.change_rules, name="change-rules"),
    path("t/<str:code>/call", table_changes.change_call),
    path("t/<str:code>/clear", table_changes.give_up, name="clear"),
    path("name", offers.give_name, name="give-name"),
    path("t/<str:code>/tv", television.television, name="table-television"),
    # A remote's keyboard may add capitals.
    re_path("^[tT][vV]/?$", television.ask_for_code, name="television-code"),
    path("language", language.choose, name="language"),
    path("account/device", device_link.offer, name="offer-handover"),
    path("account/device/<str:key>", device_link.accept, name="accept-handover"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("installed/<str:key>", installing.installed, name="installed"),
    path("api/guests", site.guests),
    path("api/session", site.session),
    path("api/tables", tables.tables),
    path("api/tables/<str:code>/seen", tables.mark_seen),
    path("api/tables/<str:code>/rounds/<int:number>", tables.finished_round),
    path("api/tables/<str:code>", tables.own_game),
    path("", include("accounts.urls")),
    path("", include("game.hosting.urls")),
    *(path("", include(f"game.features.{feature}.urls")) for feature in FEATURES),
    re_path("^api/", site.unknown),
    path("admin/", admin.site.urls),
]

handler404 = errors.not_found
handler500 = errors.server_error
