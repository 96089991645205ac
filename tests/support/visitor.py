"""Someone with cookies but no browser: forms over HTTP, and sockets from the site's origin."""

import re
import secrets
import sqlite3
from contextlib import closing
from itertools import count

from game.common.codes import new_code
from tests.support.browser import PASSWORD


class Visitor:
    def __init__(self, site):
        self.site = site
        self.cookies = {"kings_corner_csrf": secrets.token_hex(16)}
        self.username = None
        self._tables = count()

    @classmethod
    async def guest(cls, site, name="Rosa"):
        visitor = cls(site)
        assert (await visitor.post("/api/session", json={"name": name})).status_code == 200
        return visitor

    @classmethod
    async def staff(cls, site, *permissions):
        """With no permissions named, a superuser."""
        visitor = await cls(site).register("Admin")
        site.sql(
            "UPDATE accounts_user SET is_staff = 1, is_superuser = ? WHERE id = ?",
            not permissions,
            visitor.id,
        )
        for codename in permissions:
            site.sql(
                "INSERT INTO accounts_user_user_permissions (user_id, permission_id)"
                " SELECT ?, id FROM auth_permission WHERE codename = ?",
                visitor.id,
                codename,
            )
        return visitor

    async def register(self, name):
        self.username = f"user-{secrets.token_hex(4)}"
        form = {"username": self.username, "password1": PASSWORD, "password2": PASSWORD}
        assert (await self.post("/register", data={"name": name, **form})).status_code == 302
        return self

    @property
    def id(self):
        return self.site.sql("SELECT id FROM accounts_user WHERE username = ?", self.username)[0][0]

    async def request(self, method, path, **options):
        headers = self.headers | {"X-CSRFToken": self.cookies["kings_corner_csrf"]}
        headers |= options.pop("headers", {})
        response = await self.site.request(method, path, headers=headers, **options)
        for header in response.headers.get_list("set-cookie"):
            name, _, value = header.partition(";")[0].partition("=")
            self.cookies[name] = value.strip('"')
        return response

    async def get(self, path, **options):
        return await self.request("GET", path, **options)

    async def post(self, path, **options):
        return await self.request("POST", path, **options)

    async def table(self, seats, **settings):
        """On SQLite its deals are the same in every run, unless a nonce is sent."""
        body = {"seats": seats, "pace": "instant", "rules": {"first": "host"}, **settings}
        code = (await self.post("/api/tables", json=body)).json()["code"]
        if "DATABASE_URL" not in self.site.environment:
            self.site.fix_secret(code, f"table {next(self._tables)}")
        return code

    async def sign_in(self, username, **form):
        return await self.post(
            "/sign-in", data={"username": username, "password": PASSWORD, **form}
        )

    async def record(self):
        """The profile's games and wins, and its row for each opponent that was played."""
        page = (await self.get("/profile")).text
        games, wins = map(int, re.findall(r"<dd>(\d+)</dd>", page)[:2])
        rows = re.findall(r'(?s)<th scope="row">(.*?)</tr>', page)
        texts = (" ".join(re.sub("<small>.*?</small>|<.*?>", " ", row).split()) for row in rows)
        return games, wins, [text for text in texts if not text.endswith("–")]

    async def connect(self, code):
        return await self.site.connect(code, headers=self.headers, origin=self.site.url)

    @property
    def headers(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}


async def seated(visitors, *computers, deal=True, **settings):
    """Sockets at a new table that the first visitor hosts."""
    code = await visitors[0].table(["human"] * len(visitors) + list(computers), **settings)
    players = [await visitor.connect(code) for visitor in visitors]
    for player in players:
        await player.do("sit")
    if deal:
        await players[0].do("start")
    for player in players:
        await player.until(
            lambda state: state["version"] == players[0 if deal else -1].state["version"]
        )
    return players


def table_id(site, code):
    return site.sql("SELECT id FROM game_table WHERE code = ?", code)[0][0]


def owner_id(site, code, seat):
    query = "SELECT user_id FROM game_seat WHERE table_id = ? AND number = ?"
    return site.sql(query, table_id(site, code), seat)[0][0]


def copy_table(site, code, times):
    """Stores more tables with the same seats, rounds and log. Returns their codes."""
    source, made = table_id(site, code), []
    with closing(sqlite3.connect(site.folder / "data/kings-corner.sqlite3")) as database, database:

        def copy(name, key, **fresh):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info(game_{name})")]
            values = ", ".join(fresh.get(column, f'"{column}"') for column in columns)
            query = f"INSERT INTO game_{name} SELECT {values} FROM game_{name} WHERE {key} = ?"
            return columns and database.execute(query, [source]).lastrowid

        while len(made) < times:
            code = new_code()
            if not database.execute("SELECT 1 FROM game_table WHERE code = ?", [code]).fetchone():
                new = copy("table", "id", id="NULL", code=f"'{code}'")
                for name in ("seat", "round", "logrow", "checkpoint"):
                    copy(name, "table_id", id="NULL", table_id=str(new))
                made.append(code)
    return made
