from django.urls import path, re_path

from game.features.tournaments import api, views

ACTION = r"(?P<code>\w+)/(?P<action>join|leave|start|end-round|end)"

urlpatterns = [
    path("c/<slug:code>/tournaments", views.create, name="new-tournament"),
    path("tournaments/<slug:code>", views.page, name="tournament"),
    path("tournaments/<slug:code>/", views.page),
    path("tournaments/<slug:code>/tv", views.television, name="television"),
    path("tournaments/<slug:code>/qr.svg", views.qr_code, name="tournament-qr-code"),
    re_path(rf"^tournaments/{ACTION}$", views.act, name="tournament-action"),
    path("api/clubs/<slug:code>/tournaments", api.create_tournament),
    path("api/tournaments/<slug:code>", api.tournament),
    re_path(rf"^api/tournaments/{ACTION}$", api.change_tournament),
]
