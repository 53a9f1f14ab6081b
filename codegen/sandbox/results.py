"""Rich results: figures, images, tables, and whatever else has a `_repr_*_` method."""

import base64
import io
import json
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any
from weakref import WeakSet

from . import facts
from .calls import Message

_METHODS = {
    "_repr_png_": "image/png",
    "_repr_jpeg_": "image/jpeg",
    "_repr_svg_": "image/svg+xml",
    "_repr_pdf_": "application/pdf",
    "_repr_html_": "text/html",
    "_repr_markdown_": "text/markdown",
    "_repr_latex_": "text/latex",
    "_repr_json_": "application/json",
    "_repr_javascript_": "application/javascript",
}
_BINARY = ("image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf")


class Results:
    """Those of the cell that is running."""

    def __init__(self) -> None:
        # Without it, nothing is drawn and no figure is closed, as released clients expect.
        self.wanted = False
        self._kept: list[Message] = []
        self._bytes = self._dropped = 0
        self._drawn: WeakSet[Any] = WeakSet()
        self._last_closed: Any = None
        patches = {"matplotlib.pyplot": self._patch_pyplot, "IPython.display": self._patch_ipython}
        sys.meta_path.insert(0, _AfterImport(patches))

    def take(self) -> list[Message]:
        if self._dropped:
            note = (
                f"[{self._dropped} results cut: a call may have {facts.SANDBOX_RESULTS}, "
                f"of {facts.SANDBOX_RESULT_BYTES} bytes together]"
            )
            self._kept.append({"mimeType": "text/plain", "form": "text", "data": note})
        taken, self._kept = self._kept, []
        self._bytes = self._dropped = 0
        return taken

    def display(self, *values: object, **_: object) -> None:
        for value in values:
            if not self.add_rich(value):
                print(repr(value))

    def add_rich(self, value: Any) -> bool:
        """Whether it has a rich form."""
        if not self.wanted or isinstance(value, type) or type(value).__module__ == "builtins":
            return False
        figures = sys.modules.get("matplotlib.figure")
        if figures and isinstance(value, figures.Figure):
            self._draw(value)
            return True
        forms = _forms_of(value)
        for mime_type, data in forms.items():
            self._add(mime_type, data)
        return bool(forms)

    def add_figures(self) -> None:
        """Draws each figure that has changed. They stay open, so a later cell can add to them."""
        for figure in self._open_figures():
            changed = figure.stale or figure not in self._drawn
            if changed and (figure.axes or figure.images or figure.texts):
                self._draw(figure)

    def _show_figures(self, pyplot: Any) -> None:
        if self._open_figures():
            self._last_closed = pyplot.gcf()
            self._drawn.discard(self._last_closed)
            self.add_figures()
            pyplot.close("all")

    def _open_figures(self) -> list[Any]:
        # `pyplot.figure(number)` would change which figure is the current one.
        helpers = sys.modules.get("matplotlib._pylab_helpers")
        if not (self.wanted and helpers and hasattr(helpers, "Gcf")):
            return []
        return [manager.canvas.figure for _, manager in sorted(helpers.Gcf.figs.items())]

    def _draw(self, figure: Any) -> None:
        self._drawn.add(figure)
        try:
            figure.savefig(image := io.BytesIO(), format="png", bbox_inches="tight")
        except Exception as error:
            print(f"a figure could not be drawn: {error!r}", file=sys.stderr)
        else:
            self._add("image/png", image.getvalue())
        figure.stale = False

    def _add(self, mime_type: str, data: object) -> None:
        if mime_type in _BINARY and isinstance(data, str):
            data = base64.b64decode(data)
        if isinstance(data, bytes):
            form, text, size = "bytes", base64.b64encode(data).decode(), len(data)
        else:
            form = "text" if isinstance(data, str) else "json"
            text = data if isinstance(data, str) else json.dumps(data, default=str)
            size = len(encoded := text.encode(errors="replace"))
            text = encoded.decode()
        fits = self._bytes + size <= facts.SANDBOX_RESULT_BYTES
        if fits and len(self._kept) < facts.SANDBOX_RESULTS:
            self._kept.append({"mimeType": mime_type, "form": form, "data": text})
            self._bytes += size
        else:
            self._dropped += 1

    def _patch_pyplot(self, pyplot: Any) -> None:
        """Patches `show` and `savefig`.

        A custom backend would be lost when code calls `matplotlib.use`.
        """
        save = pyplot.savefig

        def show(*_: object, **__: object) -> None:
            self._show_figures(pyplot)

        def savefig(*arguments: Any, **options: Any) -> Any:
            # After a figure was shown, a notebook would save a blank one.
            closed = None if pyplot.get_fignums() else self._last_closed
            return (closed.savefig if closed else save)(*arguments, **options)

        pyplot.show, pyplot.savefig = show, savefig
        pyplot.Figure.show = lambda figure, *_, **__: self.display(figure) if self.wanted else None

    def _patch_ipython(self, module: Any) -> None:
        module.display = self.display


def _forms_of(value: Any) -> dict[str, Any]:
    """A method that fails is reported, and costs the cell nothing else."""
    forms: dict[str, Any] = {}
    for method in ("_repr_mimebundle_", *_METHODS):
        mime_type = _METHODS.get(method)
        # Asked of the class, since a mock or a proxy has every attribute.
        if not callable(getattr(type(value), method, None)) or mime_type in forms:
            continue
        if mime_type == "image/jpeg" and "image/png" in forms:
            continue
        try:
            call = getattr(value, method)
            data = call() if mime_type else call(include=None, exclude=None)
            data = data[0] if isinstance(data, tuple) else data  # The second is metadata.
            if data is not None:
                forms |= {mime_type: data} if mime_type else data
        except Exception as error:
            print(f"{type(value).__name__}.{method} failed: {error!r}", file=sys.stderr)
    forms.pop("text/plain", None)
    return forms


class _AfterImport:
    """Patches a module once the user's code has imported it."""

    def __init__(self, patches: dict[str, Callable[[Any], None]]) -> None:
        self._patches = patches

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in self._patches else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_patch(module: ModuleType) -> None:
                execute(module)
                self._patches[name](module)

            vars(spec.loader)["exec_module"] = execute_and_patch
        return spec
