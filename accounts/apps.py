from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import pre_delete


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import lifecycle  # noqa: PLC0415  # models load after apps

        pre_delete.connect(lifecycle.before_deletion, sender="accounts.User")
        user_logged_out.connect(lifecycle.on_sign_out)
