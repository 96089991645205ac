from django.urls import path, re_path

from game.features.lobby import api, views

urlpatterns = [
    path("lobby", views.page, name="lobby"),
    path("lobby/computer", views.play_the_computer_instead),
    path("lobby/unblock", views.unblock, name="unblock"),
    path("api/lobby", api.lobby),
    path("api/lobby/quick", api.quick),
    re_path(r"^api/tables/(?P<code>\w+)/(?P<action>block|report)$", api.complain),
]
