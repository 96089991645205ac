import asyncio
import inspect


async def until(condition, seconds=20):
    """Poll until `condition` gives something true, and return that."""
    pause = 0.02
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(pause)
            pause = min(pause * 1.05, 0.25)  # Asking can cost a connection to a database.
