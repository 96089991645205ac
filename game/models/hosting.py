"""What the host has chosen in the browser for the computer that the site runs on."""

from django.db import models


class HostingSettings(models.Model):
    """At most one row. No backup has it, and no restore replaces it: it holds a password, and a
    restore must not change who can reach the site."""

    setup_key = models.CharField(max_length=32, blank=True)
    on_wifi = models.BooleanField(default=False)
    shared = models.BooleanField(default=False)
    shared_at = models.CharField(max_length=300, blank=True, help_text="The tunnel's last address.")
    copies_folder = models.CharField(max_length=1000, blank=True, help_text="For backups.")
    mail_host = models.CharField(max_length=255, blank=True)
    mail_port = models.PositiveIntegerField(default=587)
    mail_username = models.CharField(max_length=254, blank=True)
    mail_password = models.CharField(max_length=500, blank=True)
    mail_sender = models.CharField(max_length=254, blank=True)

    @classmethod
    def current(cls) -> "HostingSettings":
        return cls.objects.first() or cls(pk=1)

    @classmethod
    def change(cls, **columns: object) -> None:
        cls.objects.update_or_create(pk=1, defaults=columns)
