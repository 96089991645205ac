"""A socket writes at once when it can, and never ahead of what is already waiting."""

import socket
from contextlib import suppress
from random import Random

from twisted.internet.tcp import Connection
from twisted.internet.testing import MemoryReactor

from config.connections import Socket


def test_bytes_arrive_whole_and_in_order_through_a_line_that_keeps_filling():
    near, far = socket.socketpair()
    with near, far:
        near.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        far.setblocking(False)
        sender, luck, sent, received = Socket(), Random(0), b"", b""
        sender.transport = line = Connection(near, sender, MemoryReactor())
        line.connected = True
        sender.send_queue, sender.state, sender.logOctets, sender.peer = [], None, False, ""

        sender.sendData(b"at once")
        assert far.recv(100) == b"at once"
        for _ in range(300):
            sender.sendData(data := luck.randbytes(luck.randrange(1, 12_000)))
            sent += data
            for _ in range(luck.randrange(12)):
                if luck.random() < 0.3:
                    line.doWrite()
                with suppress(BlockingIOError):
                    received += far.recv(20_000)
        while line.doWrite() is None and len(received) < len(sent):
            received += far.recv(20_000)
        assert received == sent
