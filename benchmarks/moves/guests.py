"""Makes thousands of guests with browsers' sessions at once, which by HTTP would take minutes."""

import subprocess
import sys

from benchmarks.servers import Server

_MAKE = """
from django.contrib import auth
from django.db import transaction
from accounts.models import User
from accounts.sessions import SessionStore, mark_renewed
with transaction.atomic():
    for number in range({count}):
        user, session = User.create_guest(f"Player {{number % 4}}"), SessionStore(None, [])
        session[auth.SESSION_KEY] = str(user.pk)
        session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
        session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
        mark_renewed(session)
        session.create()
        print(session.session_key)
"""


def session_keys(site: Server, count: int) -> list[str]:
    command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", _MAKE.format(count=count)]
    return subprocess.check_output(command, env=site.environment, text=True).split()
