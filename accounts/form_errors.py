"""Shows a refusal as an error in a form."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError

from game.common.errors import RefusedError
from game.common.translation import translate


@contextmanager
def refusal_as_form_error() -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        raise ValidationError(translate(refusal.message)) from refusal
