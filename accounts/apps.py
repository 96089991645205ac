from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import pre_delete


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import devices, lifecycle  # noqa: PLC0415  # models load after apps

        pre_delete.connect(lifecycle.before_deletion, sender="accounts.User")
        user_logged_in.connect(devices.on_sign_in)
        user_logged_out.connect(devices.on_sign_out)
