"""The ASGI application: pages and API over HTTP, tables and news over WebSocket."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

# These import models, which need Django to be set up.
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

from game.features.coach.consumers import LessonConsumer, PuzzleConsumer, TurnConsumer
from game.live.consumer import TableConsumer
from game.live.inspection_consumer import InspectionConsumer
from game.live.socket_consumer import SocketConsumer
from game.live.television_consumer import TelevisionConsumer
from game.server.gate import gate
from game.server.pages import http_application

# Every path is routed, so that a wrong one is told "no such table" instead of raising.
page: Any = SocketConsumer.as_asgi()
table: Any = TableConsumer.as_asgi()
inspection: Any = InspectionConsumer.as_asgi()
television: Any = TelevisionConsumer.as_asgi()
lesson: Any = LessonConsumer.as_asgi()
puzzle: Any = PuzzleConsumer.as_asgi()
turn: Any = TurnConsumer.as_asgi()
routes: Any = [
    re_path(r"^ws/page$", page),
    re_path(r"^ws/tables/(?P<name>[^/]+)/?$", table),
    re_path(r"^ws/tables/(?P<name>[^/]+)/hands$", inspection),
    re_path(r"^ws/tables/(?P<name>[^/]+)/tv$", television),
    re_path(r"^ws/lessons/(?P<name>[0-9]{1,3}/[0-9]{1,3})$", lesson),
    re_path(r"^ws/puzzles/(?P<name>[0-9]{1,4})$", puzzle),
    re_path(r"^ws/turns/(?P<name>[-.:\w]+)$", turn),
    re_path(r"(?P<name>)", table),
]
sockets: Any = URLRouter(routes)
router: Any = ProtocolTypeRouter({"http": http_application(), "websocket": sockets})
application = gate(router)
