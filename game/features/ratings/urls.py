from django.urls import path

from game.features.ratings import api, views

urlpatterns = [
    path("play/rated", views.play, name="play-rated"),
    path("leaderboard", views.leaders, name="leaderboard"),
    path("leaderboard/choose", views.choose_leaderboard, name="choose-leaderboard"),
    path("api/progress", api.progress),
]
