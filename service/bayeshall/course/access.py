"""Who may do what: an actor, a named action and, for some actions, a resource. No other module looks at a role."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

from bayeshall.errors import Forbidden
from bayeshall.store.datasets import Dataset
from bayeshall.store.networks import Version
from bayeshall.store.users import User
from bayeshall.vocabulary import Role

RANK: dict[Role, int] = {role: rank for rank, role in enumerate(get_args(Role))}


@dataclass(frozen=True, slots=True)
class Actor:
    id: int | None
    username: str
    role: Role

    @staticmethod
    def of(user: User) -> "Actor":
        return Actor(user.id, user.username, user.role)

    @property
    def user_id(self) -> int:
        if self.id is None:
            raise Forbidden("This needs an account; the command line has none.")
        return self.id

    def may(self, action: str, resource: Version | Dataset | User | None = None) -> bool:
        return ACTIONS[action][0](self, resource)

    def require(self, action: str, resource: Version | Dataset | User | None = None) -> None:
        if not self.may(action, resource):
            raise Forbidden(ACTIONS[action][1])

    def first_version_seen(self, version: Version) -> int | None:
        """Versions from before a network was published stay private: they may hold the answers."""
        return 1 if _staff(self) or version.owner_id == self.id else version.published_from


# Whoever can run the command line can open the database too.
OPERATOR = Actor(None, "", "admin")


def _staff(actor: Actor, _: object = None) -> bool:
    return actor.role != "student"


def _admin(actor: Actor, _: object = None) -> bool:
    return actor.role == "admin"


def _sees(actor: Actor, version: Version) -> bool:
    first = actor.first_version_seen(version)
    return first is not None and version.number >= first


def _sees_data(actor: Actor, dataset: Dataset) -> bool:
    return dataset.published or dataset.owner_id == actor.id or _staff(actor)


def _reads_data(actor: Actor, dataset: Dataset) -> bool:
    """A deleted one cannot be made private any more, so deleting it must do as much."""
    return (dataset.published and not dataset.deleted) or dataset.owner_id == actor.id or _staff(actor)


def _edits(actor: Actor, owned: Version | Dataset) -> bool:
    """A student's work is theirs alone. What staff own, any member of staff may edit."""
    return owned.owner_id == actor.id or (_staff(actor) and owned.owner_role != "student")


def _deletes(actor: Actor, owned: Version | Dataset) -> bool:
    return _edits(actor, owned) or _admin(actor)


def _sets_visibility(actor: Actor, owned: Version | Dataset) -> bool:
    return _edits(actor, owned) or _staff(actor)


def _manages_sign_in(actor: Actor, user: User) -> bool:
    """Whoever holds an invitation becomes that person, so staff get none for a colleague or an admin."""
    return _admin(actor) or user.id == actor.id or (_staff(actor) and user.role == "student")


# For each action, its rule and the words of its refusal.
ACTIONS: dict[str, tuple[Callable[[Actor, Any], bool], str]] = {
    "see-network": (_sees, "You may not see this network."),
    "query-network": (_sees, "You may not query this network."),
    "read-numbers": (_sees, "You may not read this network's numbers."),
    "edit-network": (_edits, "Only its owner may change this network. Make a copy to change."),
    "delete-network": (_deletes, "Only its owner or an admin may delete this network."),
    "set-visibility": (_sets_visibility, "Only its owner or staff may change who sees a network."),
    "publish-network": (_staff, "Only staff may publish a network to the course."),
    "see-every-network": (_staff, "Only staff may list everyone's networks."),
    "see-dataset": (_sees_data, "You may not see this data set."),
    "query-dataset": (_sees_data, "You may not use this data set."),
    "read-data": (_reads_data, "You may not read what is in this data set."),
    "delete-dataset": (_deletes, "Only its owner or an admin may delete this data set."),
    "set-dataset-visibility": (_sets_visibility, "Only its owner or staff may change who sees a data set."),
    "publish-dataset": (_staff, "Only staff may publish a data set to the course."),
    "see-every-dataset": (_staff, "Only staff may list everyone's data sets."),
    "set-assignment": (_staff, "Only staff may set, change or delete an assignment, or release its solutions."),
    "preview-assignment": (_staff, "Only staff may see an assignment, or its solutions, before their time."),
    "extend-deadline": (_staff, "Only staff may give an extension."),
    "mark-work": (_staff, "Only staff may give marks."),
    "see-grades": (_staff, "Only staff may see the grades of the class."),
    "audit-work": (_staff, "Only staff may see the flags, or the queries behind an answer."),
    "query-closed-book": (_staff, "Only staff may query the network of a closed-book problem."),
    "be-graded": (lambda actor, _: not _staff(actor), "Only students have grades."),
    "manage-every-job": (_staff, "Only staff may see and cancel the jobs of others."),
    "store-as-staff": (_staff, "Only staff have the larger quotas."),
    "set-allowance": (_staff, "Only staff may change a disk allowance."),
    "read-every-record": (_staff, "Only staff may read everyone's records."),
    "open-recorded-network": (_staff, "Only staff may open a network from its record."),
    "see-activity": (_staff, "Only staff may see the course's activity."),
    "verify-log": (_staff, "Only staff may verify the log."),
    "read-metrics": (_staff, "Only staff may read the metrics."),
    "see-people": (_staff, "Only staff may see the other people of the course."),
    "invite-people": (_staff, "Only staff may issue or see invitations."),
    "manage-sign-in": (_manages_sign_in, "Only an admin may manage the links and tokens of staff or of an admin."),
    # The log says who asked, so nobody gets a token in another's name, short of access to the database.
    "make-token": (lambda actor, user: actor.id in (None, user.id), "People make their own tokens."),
    "link-by-username": (lambda actor, _: not _staff(actor), "Staff are found on the roster by their address."),
    "manage-people": (_admin, "Only an admin may add, import, change or anonymise people."),
}
