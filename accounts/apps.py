from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.models import evict_on_sign_out  # noqa: PLC0415  # models load after apps

        user_logged_out.connect(evict_on_sign_out)
