from collections.abc import Collection, Hashable
from typing import ClassVar, Final

from accounts.models import User
from game.common.errors import require
from game.common.messages import msg
from game.services.feeds import Feed, Reader, Subject

NO_PAGE: Final = msg("There is no page at this address.")


class StaffFeed(Feed[Subject]):
    """A feed for staff who have any of its permissions. They are checked at each rendering."""

    permissions: ClassVar[tuple[str, ...]] = ("game.view_table",)

    def __init__(self, subject: Subject, user_ids: Collection[int]) -> None:
        super().__init__(subject, user_ids)
        staff = User.objects.filter(pk__in=user_ids, is_staff=True)
        self.allowed = {user.pk for user in staff if any(map(user.has_perm, self.permissions))}

    def personal(self, reader: Reader) -> dict[str, Hashable]:
        require(reader.user_id in self.allowed, NO_PAGE)
        return self.for_staff(reader)

    def for_staff(self, reader: Reader) -> dict[str, Hashable]:
        """As `personal`, for a reader who is allowed."""
        raise NotImplementedError
