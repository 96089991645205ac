"""The games that go on during the faults: live tables, slow games and a tournament."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

import httpx

from tests.support.faults.bots import Bot
from tests.support.waiting import until

LIVE_TABLES, SLOW_GAMES = 6, 4
TOURNAMENT_PLAYERS, TOURNAMENT_ROUNDS = 8, 2
SHORT_MATCH = {"hand_size": 4, "scoring": "chips", "rounds": 2}
# Seconds for a live turn. No bot needs them, unless a fault holds it up.
CLOCK = 10
# A notice that takes longer than this is taken to be lost.
NOTICE_SECONDS = 180
STORED_NOTICES = """SELECT now()::text, t.waiting_for, t.due_at::text, t.finished_at::text,
    (SELECT json_agg(o) FROM game_outboxmessage o WHERE table_id = t.id),
    (SELECT json_agg(n) FROM game_notice n WHERE table_id = t.id)
    FROM game_table t WHERE code = %s"""


class Workload:
    def __init__(self, cluster, push_service, seed):
        self.bots = []
        self.standings = {}  # of each finished tournament, by its code
        self.counts = Counter()
        self.is_ending = False
        self.can_connect = asyncio.Event()
        self.can_connect.set()
        self._sites, self._push_service, self._seed = cluster.sites, push_service, seed
        self._sql, self._live = cluster.sql, set()

    def games(self):
        """Each starts one game after another, until `is_ending`."""
        kinds = [self._live_tables] * LIVE_TABLES + [self._slow_games] * SLOW_GAMES
        kinds += [self._tournaments]
        return [kind(Random(f"{self._seed} {number}")) for number, kind in enumerate(kinds)]

    async def until_it_goes_on(self):
        moved = self._watch_live_tables()
        await until(lambda: moved().total() >= 10, 60)

    async def until_a_split_table_goes_on(self):
        """Players at one table move on both servers, so one has heard of the other's move."""
        moved = self._watch_live_tables()

        def has_one():
            movers = {(bot.code, bot.site) for bot in moved()}
            return len(movers) > len({code for code, _ in movers})

        await until(has_one, 90)

    def _watch_live_tables(self):
        """Returns a function that counts each live player's moves from now on."""
        before = {bot: len(bot.confirmed) for bot in self._live}

        def moved():
            before.update(dict.fromkeys(self._live - before.keys(), 0))
            return +Counter({bot: len(bot.confirmed) - moves for bot, moves in before.items()})

        return moved

    async def _live_tables(self, luck):
        tokens = await self._guests(4)
        while not self.is_ending:
            bots = await self._open_table(tokens, luck, clock=CLOCK)
            await asyncio.gather(*map(self._play_live, bots))

    async def _play_live(self, bot):
        self._live.add(bot)
        await bot.play()
        self._live.remove(bot)

    async def _slow_games(self, luck):
        """A player comes only when a notice calls them, so a lost notice stops the game."""
        tokens = await self._guests(4)
        key = (await self._ask("GET", "push", tokens[0]))["key"]
        phones = {token: self._push_service.phone(key) for token in tokens}
        for token, phone in phones.items():
            await self._ask("POST", "push", token, **phone.subscription)
        while not self.is_ending:
            bots = await self._open_table(tokens, luck, days=1)
            for bot in reversed(bots):
                await bot.visit()
            while not all(bot.is_done() for bot in bots):
                await (await self._next_to_be_notified(bots, phones)).visit()
                if self.is_ending:
                    await asyncio.gather(*(bot.play() for bot in bots))
            self.counts["slow games"] += 1

    async def _next_to_be_notified(self, bots, phones):
        def notified():
            for bot in bots:
                notices = phones[bot.token].notices
                while notices:
                    if notices.pop()["tag"] == bot.code:
                        return bot
            return None

        try:
            bot = await until(notified, NOTICE_SECONDS)
        except TimeoutError as error:
            error.add_note(f"No notice came. Stored: {self._sql(STORED_NOTICES, bots[0].code)}")
            raise
        self.counts["notices"] += 1
        return bot

    async def _tournaments(self, luck):
        while not self.is_ending:
            organizer, *_ = tokens = await self._guests(TOURNAMENT_PLAYERS)
            club = (await self._ask("POST", "clubs", organizer, name="Reunion"))["code"]
            chosen = {
                "rounds": TOURNAMENT_ROUNDS,
                "table_size": 4,
                "pace": "instant",
                "clock": CLOCK,
            }
            made = await self._ask("POST", f"clubs/{club}/tournaments", organizer, **chosen)
            path = f"tournaments/{made['code']}"
            for token in tokens:
                await self._ask("POST", f"{path}/join", token)
            await self._ask("POST", f"{path}/start", organizer)
            await asyncio.gather(*(self._take_part(path, token, luck) for token in tokens))
            self.standings[made["code"]] = (await self._ask("GET", path, organizer))["standings"]

    async def _take_part(self, path, token, luck):
        played = {None}
        while (now := await self._ask("GET", f"{path}?only=table", token))["phase"] != "finished":
            if now["your_table"] in played:
                await asyncio.sleep(1)
            else:
                played.add(now["your_table"])
                await self._play_live(self._new_bot(now["your_table"], token, luck))

    async def _open_table(self, tokens, luck, **settings):
        """Returns its people, the host first."""
        people = luck.randint(1, 4)
        seats = ["human"] * people + ["smart"] * luck.randint(people == 1, 2)
        settings |= {"seats": seats, "rules": luck.choice([{}, SHORT_MATCH]), "pace": "instant"}
        code = (await self._ask("POST", "tables", tokens[0], **settings))["code"]
        return [self._new_bot(code, token, luck) for token in tokens[:people]]

    def _new_bot(self, code, token, luck):
        self.bots.append(Bot(self._sites, code, token, Random(luck.random()), self.can_connect))
        return self.bots[-1]

    async def _guests(self, count):
        return [
            (await self._ask("POST", "guests", name=f"Player {n}"))["token"] for n in range(count)
        ]

    async def _ask(self, method, path, token=None, **body):
        """Of whichever server answers."""
        while True:
            await self.can_connect.wait()
            for site in self._sites:
                with suppress(httpx.TransportError):
                    answer = await site.request(method, f"/api/{path}", token, json=body)
                    if answer.status_code != 503:
                        return answer.raise_for_status().json()
            await asyncio.sleep(0.3)
