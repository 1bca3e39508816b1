"""Imports a bot that has its worker to itself. This is how Python itself would run it."""

import importlib.machinery
import importlib.util
import sys
from types import ModuleType

from arena_worker.files import BotFiles


def import_bot(files: BotFiles) -> ModuleType:
    sys.argv[:] = [files.main]
    sys.path[:0] = files.import_folders
    # The launcher's imports must not hide a module of the bot's own, such as its string.py.
    for name in files.module_names() - {"arena", *sys.builtin_module_names}:
        if files.file_of_module(name):
            sys.modules.pop(name, None)

    loader = importlib.machinery.SourceFileLoader(files.main_name, files.main)
    spec = importlib.machinery.ModuleSpec(files.main_name, loader, origin=files.main)
    spec.has_location = True
    module = sys.modules[files.main_name] = importlib.util.module_from_spec(spec)
    with open(files.main, "rb") as source:
        code = compile(source.read(), files.main, "exec", dont_inherit=True)
    exec(code, vars(module))
    return module
