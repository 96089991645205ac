from django.urls import path, re_path

from game.features.daily import api, views

urlpatterns = [
    path("daily", views.page, name="daily"),
    path("daily/play", views.play, name="play-daily"),
    re_path(r"^daily/(?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2})$", views.page, name="daily"),
    path("api/puzzle-streak", api.puzzle_streak),
]
