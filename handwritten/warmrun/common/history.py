"""Reads a Function's Revisions as a history: their order, what each changed, and which serve."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import zip_longest

from warmrun_api.models import (
    EnvVar,
    Function,
    FunctionStatus,
    History,
    HistoryEntry,
    Revision,
    RevisionSpec,
    Source,
)
from warmrun_api.revisions import REVISION_FIELDS


def newest_first(function: Function, revisions: Iterable[Revision]) -> list[Revision]:
    """Leaves out those of an earlier Function that had the same name."""
    own = (
        revision
        for revision in revisions
        if any(owner.uid == function.metadata.uid for owner in revision.metadata.owner_references)
    )
    return sorted(own, key=lambda revision: revision.status.order, reverse=True)


def rollback_target(status: FunctionStatus, kept: list[Revision]) -> Revision | None:
    """The revision that a failed or unfinished update left serving, or else the one before."""
    others = [each for each in kept if each.spec.revision != status.revision]
    serving = (each for each in others if each.spec.revision == status.ready_revision)
    return next(serving, None) or next((each for each in others if each.status.served), None)


def history_of(function: Function, kept: list[Revision]) -> History:
    shares = _shares(function.status)
    return History(
        items=[
            HistoryEntry(
                revision=each.spec.revision,
                deploy_time=each.status.deploy_time or datetime.now(UTC),
                state=_state(function, each, each.spec.revision in shares),
                percent=shares.get(each.spec.revision, 0),
                changes=list(changes(earlier.spec, each.spec)) if earlier else [],
                failure=each.status.failure,
            )
            for each, earlier in zip_longest(kept, kept[1:])
        ]
    )


def changes(old: RevisionSpec, new: RevisionSpec) -> Iterator[str]:
    before, after = old.document(), new.document()
    changed = [
        name
        for name, unset in REVISION_FIELDS.items()
        if before.get(name, unset) != after.get(name, unset)
    ]
    for name in changed:
        if name == "source":
            yield _source_change(old.source or Source(), new.source or Source())
        elif name == "env":
            yield _env_change(old.env, new.env)
        else:
            yield f"{name}: {before.get(name, 'unset')} -> {after.get(name, 'unset')}"
    if not changed:
        yield "restart"


def _source_change(old: Source, new: Source) -> str:
    if new.repo_url:
        return f"source: {new.repo_url} at {new.commit_sha or 'the default branch'}"
    if old.inline is None or new.inline is None:
        return "source"
    before, after = Counter(old.inline.splitlines()), Counter(new.inline.splitlines())
    return f"source: {new.inline_path} +{(after - before).total()} -{(before - after).total()}"


def _env_change(old: list[EnvVar], new: list[EnvVar]) -> str:
    before, after = ({variable.name: variable for variable in env} for env in (old, new))
    marks = [
        ("+" if name not in before else "-" if name not in after else "~") + name
        for name in sorted(before.keys() | after.keys())
        if before.get(name) != after.get(name)
    ]
    return f"env: {' '.join(marks) or 'reordered'}"


def _shares(status: FunctionStatus) -> dict[str, int]:
    """The percentage of calls that each serving revision takes."""
    runs = Counter(run.revision for run in status.runs if run.serving)
    if canary := status.canary:
        shares = {status.revision: canary.percent, status.ready_revision: 100 - canary.percent}
        return {revision: shares.get(revision, 0) for revision in runs}
    return {revision: round(100 * count / runs.total()) for revision, count in runs.items()}


def _state(function: Function, revision: Revision, serves: bool) -> str:
    status, digest = function.status, revision.spec.revision
    canary = status.canary if digest == status.revision else None
    if serves:
        return "Canary" if canary else "Serving"
    if canary and canary.withdrawn:
        return "Withdrawn"
    if revision.status.failure:
        return "Failed"
    if digest not in (status.revision, status.ready_revision):
        return "Replaced"
    return "Starting" if any(run.revision == digest for run in status.runs) else "Idle"
