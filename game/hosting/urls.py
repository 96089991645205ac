from django.urls import path

from game.hosting import carry_over, restoring, setup_views, views
from game.hosting.access import for_the_host, with_the_setup_key

urlpatterns = [
    path("setup/<str:key>", setup_views.account, name="setup"),
    path("setup/<str:key>/backup", setup_views.backup, name="setup-backup"),
    path("setup/<str:key>/upload", with_the_setup_key(restoring.upload)),
    path("setup/<str:key>/restore", with_the_setup_key(restoring.restore)),
    path("welcome/who", setup_views.audience, name="setup-audience"),
    path("welcome/where", setup_views.place, name="setup-place"),
    path("welcome/link", setup_views.done, name="setup-done"),
    path("admin/hosting/", views.page, name="hosting"),
    path("admin/hosting/switch/<str:name>", views.switch, name="hosting-switch"),
    path("admin/hosting/mail", views.save_mail, name="hosting-mail"),
    path("admin/hosting/mail/remove", views.remove_mail, name="hosting-remove-mail"),
    path("admin/hosting/copies", views.save_copies_folder, name="hosting-copies"),
    path("admin/hosting/back-up", views.back_up, name="hosting-back-up"),
    path("admin/hosting/upload", for_the_host(restoring.upload)),
    path("admin/hosting/restore", for_the_host(restoring.restore)),
    path("admin/backup/", views.download, name="hosting-download"),
    path("move", carry_over.leave, name="move"),
    path("move/ask", carry_over.ask, name="move-ask"),
    path("move/vouch", carry_over.vouch, name="move-vouch"),
    path("move/arrive", carry_over.arrive, name="move-arrive"),
]
