"""Makes a test's deals the same in every run, so that no test passes or fails by its cards.

A deal comes from its table's secret and from each browser's nonce. Both are still used as usual.
"""

import secrets
from hashlib import sha256
from pathlib import Path

# In a server's working folder. It has one byte for each table, so that a restart loses no count.
TABLES_MADE = "tables-made"
_TABLE_SECRET_BYTES = 32

# A browser makes its nonce between finding none stored for the table, and storing the new one.
_FIXED_NONCE = """{
    const { getItem, setItem } = Storage.prototype, { getRandomValues } = Crypto.prototype;
    let isNonce = false;
    Storage.prototype.getItem = function (key) {
        const stored = getItem.call(this, key), code = location.pathname.split("/")[2];
        isNonce = key === "kings-corner-deals" && !stored?.includes(code);
        queueMicrotask(() => (isNonce = false));
        return stored;
    };
    Storage.prototype.setItem = function (key, value) {
        isNonce = false;
        setItem.call(this, key, value);
    };
    Crypto.prototype.getRandomValues = function (bytes) {
        return isNonce ? bytes.fill(%d) : getRandomValues.call(this, bytes);
    };
}"""


def number_the_tables_secrets():
    """For a server's process to call."""
    usual = secrets.token_hex

    def token_hex(length=None):
        if length != _TABLE_SECRET_BYTES:
            return usual(length)
        with Path(TABLES_MADE).open("ab", buffering=0) as file:
            file.write(b".")
            return sha256(b"table %d" % file.tell()).hexdigest()

    secrets.token_hex = token_hex


async def fix_the_nonce(context, number):
    await context.add_init_script(_FIXED_NONCE % number)
