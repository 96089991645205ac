"""Makes a device of each session that is signed in, and dates everyone's last visit."""

import json
import zlib
from base64 import urlsafe_b64decode
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Max, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

SESSION_LASTS = timedelta(days=365)  # from the day of its last use


def user_id_in(session_data: str) -> int | None:
    """The signature is not checked, since a backup is migrated before its key is the site's.

    A device lets nobody in: its session is still checked whenever it is used.
    """
    payload = session_data.partition(":")[0]
    try:
        data = urlsafe_b64decode(payload.removeprefix(".") + "===")
        return int(
            json.loads(zlib.decompress(data) if payload[0] == "." else data)["_auth_user_id"]
        )
    except (ValueError, LookupError, TypeError, zlib.error):
        return None


def make_devices(apps: Any, schema_editor: Any) -> None:
    alias, now = schema_editor.connection.alias, timezone.now()
    device = apps.get_model("accounts", "Device")
    users = apps.get_model("accounts", "User").objects.using(alias)
    sessions = apps.get_model("sessions", "Session").objects.using(alias)
    known = set(users.values_list("pk", flat=True))
    stored = sessions.values_list("pk", "session_data", "expire_date")
    made = [
        device(session_id=key, user_id=user_id, last_seen=min(now, expiry - SESSION_LASTS))
        for key, data, expiry in stored.iterator()
        if (user_id := user_id_in(data)) in known
    ]
    device.objects.using(alias).bulk_create(made, batch_size=1000)
    own = device.objects.filter(user=OuterRef("pk")).values("user")
    latest = Subquery(own.annotate(latest=Max("last_seen")).values("latest"))
    users.update(last_seen=Coalesce(latest, "last_login", "date_joined"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_devices")]

    operations = [migrations.RunPython(make_devices, migrations.RunPython.noop)]
