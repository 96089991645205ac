from django.urls import path, re_path

from game.features.history import export, profile, replays, views

REPLAY = r"^replay/(?P<pk>[0-9]{1,18})-(?P<key>[0-9a-f]+)"

urlpatterns = [
    path("history", views.history, name="history"),
    path("profile", profile.profile, name="profile"),
    path("account/download", export.download, name="download"),
    path("t/<str:code>/deals", replays.deals, name="deals"),
    path("t/<str:code>/rounds/<int:number>", replays.find_replay),
    re_path(rf"{REPLAY}/?$", replays.replay, name="replay"),
]
