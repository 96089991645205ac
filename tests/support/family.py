"""People with phones at a table in this process, where the test runs the jobs and the clock."""

import secrets
from copy import copy
from datetime import timedelta

import msgspec
from django.test import Client

from accounts.models import User
from game.common.uptime import UPTIME
from game.engine.rules import Rules
from game.engine.view import view
from game.features.notifications import email_delivery, push_delivery
from game.jobs import outbox_delivery, table_turns
from game.models import Notice, OutboxMessage, Table
from game.protocol.chat_and_presence_frames import company_frame
from game.services import chat_and_requests, outages
from game.services.blocking_table import BlockingTable
from game.services.create_table import create_table
from game.table.commands import ActivityCommand, Command
from game.table.entries import Settings
from tests.support.in_process import FakeClock

NAMES = ("Rosa", "Sam", "Li", "Omar", "Ana", "Ben")
JSON = "application/json"


class Member:
    def __init__(self, name):
        self.user, self.client, self.phone = User.create_guest(name), Client(), None
        self.client.force_login(self.user)

    def subscribe(self, service):
        self.phone = service.phone(self.client.get("/api/push").json()["key"])
        assert self.client.post("/api/push", self.phone.subscription, JSON).status_code == 201
        return self.phone

    def subscribe_elsewhere(self, service):
        """In another browser of theirs."""
        other = copy(self)
        other.client = Client()
        other.client.force_login(self.user)
        return other.subscribe(service)


class Family:
    """The first is the host, and plays first."""

    def __init__(self, people=2, *computers, service=None, deal=True, rules=None, **settings):
        self.clock = FakeClock()
        self.members = [Member(name) for name in NAMES[:people]]
        self.phones = [member.subscribe(service) for member in self.members] if service else []
        self.open_another_table(*computers, deal=deal, rules=rules, **settings)

    def open_another_table(self, *computers, deal=True, rules=None, **settings):
        people = len(self.members)
        chosen = Settings(Rules(first="host", **(rules or {})), **{"days": 1, **settings})
        kinds = [*["human"] * people, *computers]
        self.table = create_table([self.members[0].user.pk], None, kinds, chosen)
        Table.objects.filter(pk=self.table.pk).update(secret="fixed")
        self.table.refresh_from_db()
        self.clock.skip(1)
        for number in range(1, people):
            self.send(number, "sit")
        if deal:
            self.send(0, "start")
        return self.table

    @property
    def state(self):
        return BlockingTable(self.table, self.clock).state

    def company(self, number, present=()):
        context = BlockingTable(self.table, self.clock).context(self.members[number].user.pk)
        here = {self.members[each].user.pk for each in present}
        return company_frame(msgspec.structs.replace(context, present=here))

    def send(self, number, command, **fields):
        """Raises RefusedError."""
        table, user_id = BlockingTable(self.table, self.clock), self.members[number].user.pk
        context = table.context(user_id)
        command = {"type": command} if isinstance(command, str) else command
        given = {"id": secrets.token_hex(6), "version": context.state.version, **command, **fields}
        decoded = msgspec.convert(given, Command)
        if isinstance(decoded, ActivityCommand):
            chat_and_requests.record(self.table.pk, context, decoded)
        else:
            table.submit(user_id, decoded)

    def play_turn(self):
        """Whoever's turn it is takes the first legal action until it ends."""
        state = self.state
        seat, number = state.turn, state.match.round
        while (state.turn, state.match.round) == (seat, number):
            self.send(seat, msgspec.to_builtins(view(state.match, seat).legal[0]))
            state = self.state

    def play_to_the_end(self):
        self.play_until(lambda state: state.phase == "finished")

    def play_until(self, condition):
        while not condition(self.state):
            if self.state.waiting_for:
                self.play_turn()
            else:
                self.wait(seconds=6)

    def look(self, number, **more):
        seen = {"version": self.state.version, **more}
        client = self.members[number].client
        assert client.post(f"/api/tables/{self.table.code}/seen", seen, JSON).status_code == 200

    def wait(self, **time):
        """With the site running: each job is done at the moment that it falls due."""
        end = self.clock.now() + timedelta(**time)
        while True:
            self.run_jobs()
            if self.clock.now() >= end:
                return
            rows = (model.objects.exclude(due_at=None) for model in (Table, OutboxMessage, Notice))
            due = [at for each in rows for at in each.values_list("due_at", flat=True)]
            self.clock.time = max(min([end, *due]), self.clock.now() + timedelta(milliseconds=1))

    def outage(self, **time):
        """The site is off for that long."""
        outages.record(None, self.clock)
        UPTIME.note_trouble(self.clock.now())
        self.clock.time += timedelta(**time)
        outages.keep_record(self.clock)

    def run_jobs(self):
        table_turns.play_overdue(self.clock)
        for job in (outbox_delivery.deliver_due, push_delivery.send_due, email_delivery.send_due):
            job(self.clock)

    def take_titles(self):
        """What each phone has shown since the last call."""
        titles = [phone.titles for phone in self.phones]
        for phone in self.phones:
            phone.notices.clear()
        return titles
