"""Pages for building and editing a network. Their scripts read and save it through the API."""

from flask import render_template

from bayeshall.api.context import course
from bayeshall.course import networks
from bayeshall.course.access import Actor
from bayeshall.formats.document import MAX_DESCRIPTION_LENGTH
from bayeshall.identifiers import NETWORK_NAME_PATTERN
from bayeshall.store.networks import Version
from bayeshall.web.pages import Pages

blueprint = Pages("editor", __name__)


@blueprint.page("/new")
def new(actor: Actor) -> str:
    return _editor(None, may_edit=True)


@blueprint.page("/new/from-joint")
def from_joint(actor: Actor) -> str:
    return render_template("editor/from_joint.html", name_pattern=NETWORK_NAME_PATTERN)


@blueprint.page("/networks/<owner>/<name>/edit")
def edit(actor: Actor, owner: str, name: str) -> str:
    version = networks.find(course(), actor, f"{owner}/{name}")
    return _editor(version, may_edit=actor.may_edit(version))


def _editor(version: Version | None, *, may_edit: bool) -> str:
    return render_template(
        "editor/editor.html",
        version=version,
        may_edit=may_edit,
        name_pattern=NETWORK_NAME_PATTERN,
        longest_description=MAX_DESCRIPTION_LENGTH,
        most_entries=course().limits.max_cpt_entries,
    )
