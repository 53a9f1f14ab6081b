"""Runs the reconcilers that the spec's machines call for."""

import pkgutil
from collections.abc import Iterator
from typing import Any

from warmrun.store.informer import Key
from warmrun.store.interface import Store
from warmrun.store.resources import Resources, key
from warmrun.store.workqueue import WorkQueue
from warmrun_api.actors import ACTORS
from warmrun_api.core.reconcilers import Actor, Event, Reconciler, Subject
from warmrun_api.resources import Kind


class Controller(Reconciler[Subject]):
    """The base of an actor's class. It asks the stubs each time that an object changes."""

    def __init__(self, store: Store, objects: Resources[Subject]) -> None:
        self.store, self.objects = store, objects
        self.queue = WorkQueue(self._reconcile)
        objects.subscribe(self._changed)

    def check_again(self, subject: Subject, seconds: float) -> None:
        """Asks the stubs again after this long, even if the object has not changed."""
        self.queue.add_after(key(subject), seconds)

    async def save(self, subject: Subject, status: Any, event: Event, /) -> None:
        await self.objects.save(subject, status, event)

    def _changed(self, old: Subject | None, new: Subject | None) -> None:
        if subject := new or old:
            self.queue.add(key(subject))

    async def _reconcile(self, subject_key: Key) -> None:
        if subject := self.objects.items.get(subject_key):
            await self.step(subject)


def controllers(store: Store, reporter: str | None) -> Iterator[Controller[Any]]:
    """One for each actor with no loop of its own. The actors of a kind share its cache."""
    caches: dict[Kind, Resources[Any]] = {}
    for actor in ACTORS:
        if actor.kind not in caches:
            parse = actor.model.model_validate
            caches[actor.kind] = Resources[Any](store, actor.kind, parse, reporter=reporter)
        yield _class_of(actor)(store, caches[actor.kind])


def _class_of(actor: Actor) -> type[Controller[Any]]:
    try:
        found: type[Controller[Any]] = pkgutil.resolve_name(actor.reconciler)
    except (ImportError, AttributeError) as error:
        raise TypeError(
            f"the kind {actor.kind.name} needs the reconciler {actor.reconciler}: {error}"
        ) from error
    return found
