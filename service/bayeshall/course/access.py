"""Who is asking, and every rule on what they may see and change."""

from dataclasses import dataclass

from bayeshall.errors import Forbidden
from bayeshall.store.networks import Version
from bayeshall.store.users import Role, User

RANK: dict[Role, int] = {"student": 0, "staff": 1, "admin": 2}


@dataclass(frozen=True, slots=True)
class Actor:
    id: int | None
    username: str
    role: Role

    @staticmethod
    def of(user: User) -> "Actor":
        return Actor(user.id, user.username, user.role)

    @property
    def is_staff(self) -> bool:
        return self.role != "student"

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    @property
    def user_id(self) -> int:
        if self.id is None:
            raise Forbidden("This needs an account; the command line has none.")
        return self.id

    def require(self, role: Role, doing: str) -> None:
        if RANK[self.role] < RANK[role]:
            raise Forbidden(f"Only {'an admin' if role == 'admin' else 'staff'} may {doing}.")

    def first_version_seen(self, version: Version) -> int | None:
        """Versions from before a network was published stay private: they may hold the answers."""
        return 1 if self.is_staff or version.owner_id == self.id else version.published_from

    def may_see(self, version: Version) -> bool:
        first = self.first_version_seen(version)
        return first is not None and version.number >= first

    def may_edit(self, version: Version) -> bool:
        """A student's work is theirs alone. What staff own, any member of staff may edit."""
        return version.owner_id == self.id or (self.is_staff and version.owner_role != "student")

    def may_delete(self, version: Version) -> bool:
        return self.may_edit(version) or self.is_admin

    def may_manage_sign_in(self, user: User) -> bool:
        """Whoever holds an invitation becomes that person, so staff get none for a colleague or an admin."""
        return self.is_admin or user.id == self.id or (self.is_staff and user.role == "student")


# Whoever can run the command line can open the database too.
OPERATOR = Actor(None, "", "admin")
