"""The real settings, kept away from the developer's own data."""

import os
import tempfile

from tests.support.site import SETTING_VARIABLES

for variable in SETTING_VARIABLES:
    os.environ.pop(variable, None)
data_folder = tempfile.TemporaryDirectory()
os.environ["KINGS_CORNER_DATA_DIR"] = data_folder.name
# `postgresql/test_postgresql.py` runs some tests again with this set.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from config.settings import *  # noqa: E402, F403

del os.environ["DATABASE_URL"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
