"""Usernames and network names. Together they make a ref, "owner/name", which is safe in a URL as it stands."""

import re
import unicodedata

from bayeshall.errors import InvalidRequest, quoted

USERNAME_PATTERN = r"[a-z0-9][a-z0-9._@+-]{0,99}"
NETWORK_NAME_PATTERN = r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}"


def fold_username(spelling: str) -> str:
    """Rosters and people disagree about case, so a username has none."""
    return spelling.strip().lower()


def checked_username(spelling: str) -> str:
    username = fold_username(spelling)
    if not re.fullmatch(USERNAME_PATTERN, username):
        raise InvalidRequest(
            f"{quoted(spelling)} cannot be a username: use up to 100 of a-z, 0-9 and . _ @ + -,"
            " starting with a letter or digit."
        )
    return username


def checked_network_name(name: str) -> str:
    if not re.fullmatch(NETWORK_NAME_PATTERN, name):
        raise InvalidRequest(
            f"{quoted(name)} cannot be a network's name: use up to 100 of A-Z, a-z, 0-9 and . _ -,"
            f" starting with a letter or digit, such as {quoted(network_name_from(name))}."
        )
    return name


def network_name_from(text: str) -> str:
    unaccented = unicodedata.normalize("NFKD", text[:400]).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9._-]+", "-", unaccented).strip("._-")[:100] or "network"
