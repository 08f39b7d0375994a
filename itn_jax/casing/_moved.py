"""Former names of the training modules, which users' gin files and stored runs still import.

A former name gives the very module that has the new one, so gin sees one configurable under both.
"""

import importlib
import importlib.abc
import importlib.machinery
import sys
import types

_MOVED = ("baselines", "corpus", "examples", "model", "sampling", "scoring", "shards", "texts")
_FORMER, _PRESENT = "itn_jax.casing.", "itn_jax.training.casing."


class FormerNames(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        has_moved = name.startswith(_FORMER) and name.split(".")[2] in _MOVED
        return importlib.machinery.ModuleSpec(name, self) if has_moved else None

    def exec_module(self, module: types.ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(module.__name__.replace(_FORMER, _PRESENT))
