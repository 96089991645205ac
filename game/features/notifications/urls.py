from django.urls import path

from game.features.notifications import api, views

urlpatterns = [
    path("notifications", views.choose, name="notifications"),
    path("notifications/confirm/<slug:key>", views.confirm_email, name="confirm-email"),
    path("notifications/stop/<slug:key>", views.unsubscribe, name="unsubscribe"),
    path("api/push", api.push),
]
