"""Taking a hint, which marks the round as assisted."""

from msgspec.structs import replace

from game.engine.view import View
from game.services.loaded_table import LoadedTable
from game.store import projections
from game.table.decide import plays


async def take_hint(table: LoadedTable, user_id: int | None) -> View:
    """Returns the view to work the hint out from. Raises RefusedError."""
    await table.catch_up()
    seen = plays.view_for_a_hint(table.context(user_id))
    if not table.owners.assisted:
        await table.database.write(projections.mark_assisted, table.identity.id, table.state)
        table.owners = replace(table.owners, assisted=True)
    return seen
