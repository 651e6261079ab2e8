"""A progress bar that appears only when work turns out to be long."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

PATIENCE = 2.0  # seconds


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, with a bar from the moment that they have taken a couple of seconds."""
    started = time.monotonic()
    remaining = iter(items)
    for done, item in enumerate(remaining, start=1):
        yield item
        if time.monotonic() - started > PATIENCE:
            from tqdm.auto import tqdm

            yield from tqdm(remaining, description, total, leave=False, initial=done)
