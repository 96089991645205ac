from django.urls import path, re_path

from game.features.clubs import api, game_night_views, organizer_views, standings_views, views

ACTION = r"(?P<code>\w+)/(?P<action>season|renew|organizer|remove|allow)"

urlpatterns = [
    path("clubs/new", views.create, name="new-club"),
    path("t/<str:code>/club", views.create_from_group),
    path("c/<slug:code>", views.page, name="club"),
    path("c/<slug:code>/", views.page),
    path("c/<slug:code>/qr.svg", views.qr_code, name="club-qr-code"),
    path("c/<slug:code>/games", views.new_game, name="club-game"),
    path("c/<slug:code>/deal-in", views.deal_in_everyone, name="club-deal-in"),
    path("c/<slug:code>/invite", views.invite, name="club-invite"),
    path("c/<slug:code>/night", game_night_views.plan, name="club-night"),
    path("c/<slug:code>/night.ics", game_night_views.as_calendar, name="club-calendar"),
    path("c/<slug:code>/call", organizer_views.call, name="club-call"),
    path("c/<slug:code>/chat", views.chat, name="club-chat"),
    path("c/<slug:code>/standings", standings_views.page, name="club-standings"),
    path("c/<slug:code>/standings.csv", standings_views.as_csv, name="club-csv"),
    path("c/<slug:code>/leave", organizer_views.leave, name="leave-club"),
    path("c/<slug:code>/manage", organizer_views.manage, name="manage-club"),
    path("c/<slug:code>/rules", organizer_views.usual_rules, name="club-rules"),
    re_path(rf"^c/{ACTION}$", organizer_views.act, name="club-action"),
    path("api/clubs", api.create_club),
    path("api/clubs/<slug:code>/join", api.join_club),
]
