"""A television's socket, which watches a table as nobody."""

from game.live.consumer import Playable, TableConsumer


class TelevisionConsumer(TableConsumer):
    """Its browser may be a player's, such as a laptop that is plugged into the television.

    That user decides only whether the table may be watched, which matters for the daily deal. They
    are then forgotten, so the socket gets no hand, makes nobody present, and can change nothing.
    """

    async def find(self, name: str) -> Playable | None:
        table = await super().find(name)
        self.user_id = None
        return table
