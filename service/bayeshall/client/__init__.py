"""Ask a Bayeshall server from a script or a notebook.

Importing this loads neither numpy nor any kind of query. What needs them is imported where it is used.
"""

from bayeshall.client.assignments import AssignmentMethods
from bayeshall.client.batches import BatchInterrupted
from bayeshall.client.datasets import DatasetMethods
from bayeshall.client.learning import LearningMethods
from bayeshall.client.log import LogMethods
from bayeshall.client.networks import NetworkMethods
from bayeshall.client.people import PeopleMethods
from bayeshall.client.questions import QuestionMethods
from bayeshall.client.route import Unreachable
from bayeshall.replies.problem import OutcomeUnknown

__all__ = ["BatchInterrupted", "Client", "OutcomeUnknown", "Unreachable"]


class Client(
    NetworkMethods, DatasetMethods, LearningMethods, QuestionMethods, AssignmentMethods, LogMethods, PeopleMethods
):
    """One person's connection to a server. `url` and `token` default to BAYESHALL_URL and BAYESHALL_TOKEN.

    `timeout` is how many seconds the server may stay silent. `patience` is how many seconds in all one request may
    spend waiting for a server that asks it to come back later.
    """
