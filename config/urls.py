from django.contrib import admin
from django.urls import path, re_path

from game.web import api, errors, opening, pages

urlpatterns = [
    path("", pages.home, name="home"),
    path("play/computer", opening.play_computer, name="play-computer"),
    path("play/friends", opening.play_friends, name="play-friends"),
    path("join", pages.join, name="join"),
    path("rules", pages.rules, name="rules"),
    path("learn", pages.lesson, name="learn"),
    path("learn/<int:number>", pages.lesson),
    path("t/<str:code>", pages.table, name="table"),
    path("t/<str:code>/", pages.table),
    path("t/<str:code>/qr.svg", pages.qr_code, name="qr-code"),
    path("healthz", api.health),
    path("api/guests", api.guests),
    path("api/session", api.session),
    path("api/tables", api.tables),
    re_path("^api/", api.unknown),
    path("admin/", admin.site.urls),
]

handler404 = errors.not_found
