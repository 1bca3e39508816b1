"""Plays many games of one bot in one interpreter, so that no game can affect another.

Each game runs the bot's modules afresh, and so has its own globals, classes and functions. What
they have in common is kept out of reach: a game sees only the parts of the standard library that
keep no state, and each assignment to an attribute is checked. A bot that needs more stops the
sharing, and its games are played again alone.
"""

import ast
import builtins
import gc
import importlib
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from types import CodeType, ModuleType
from typing import Any, NoReturn, Optional

import _arena
from arena.game import Game
from arena_worker.files import BotFiles

# Of these, a game sees the public names. `random` is seeded for each game, and so are the clocks.
STATELESS_MODULES = """__future__ abc arena array bisect collections collections.abc copy
    dataclasses enum fractions functools heapq itertools json math operator random re statistics
    string sys time typing""".split()
ONLY_THESE_NAMES = {
    "sys": "float_info maxsize stderr stdout version_info".split(),
    "time": """monotonic monotonic_ns perf_counter perf_counter_ns process_time process_time_ns
        sleep time time_ns""".split(),
}
# These reach any attribute, run any text, or use the `random` that all games would share.
HIDDEN_NAMES = {
    "operator": "attrgetter methodcaller".split(),
    "statistics": "NormalDist kde_random".split(),
    "string": ["Formatter"],
    "typing": "ForwardRef evaluate_forward_ref get_overloads get_type_hints".split(),
}
HIDDEN_BUILTINS = "compile eval exec exit globals help input locals open quit vars".split()

# Any other attribute with two underscores may lead to a module's globals, as __globals__ does.
PLAIN_SPECIAL_ATTRIBUTES = {
    f"__{name}__"
    for name in """call class contains doc eq ge getitem gt hash init iter le len lt name ne new
        next post_init qualname repr setitem slots str""".split()
}
HIDDEN_ATTRIBUTES = {
    "ag_frame",
    "cr_frame",
    "gi_frame",
    "reconfigure",
    "register",
    "detach",
    "close",
}
HIDDEN_GLOBALS = {"__builtins__", "__import__", "__loader__", "__spec__"}


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def is_private(name: str) -> bool:
    """Such an attribute may be a table that a library keeps for itself."""
    return name.startswith("_") and not is_special(name)


def require_plain_attribute(name: str) -> None:
    if name in HIDDEN_ATTRIBUTES or (is_special(name) and name not in PLAIN_SPECIAL_ATTRIBUTES):
        _arena.stop_sharing(f"it uses the attribute {name}")


class Guard(ast.NodeVisitor):
    """Turns `a.b = c` into `__own__(a).b = c`, and `a._b` likewise. Also collects the imports."""

    def __init__(self) -> None:
        self.imports: set[str] = set()

    def visit_Attribute(self, node: ast.Attribute) -> None:
        self.generic_visit(node)
        require_plain_attribute(node.attr)
        if not isinstance(node.ctx, ast.Load) or is_private(node.attr):
            own = ast.copy_location(ast.Name("__own__", ast.Load()), node)
            node.value = ast.copy_location(ast.Call(own, [node.value], []), node)

    def visit_Name(self, node: ast.Name) -> None:
        if node.id in HIDDEN_GLOBALS:
            _arena.stop_sharing(f"it uses {node.id}")

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        # The garbage collector could call it during another game.
        if node.name == "__del__":
            _arena.stop_sharing("it defines __del__")
        self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self.imports |= {alias.name, alias.name.partition(".")[0]}

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        self.imports.add(node.module or "")
        for alias in node.names:
            require_plain_attribute(alias.name)


class ModuleView(ModuleType):
    """What a game sees of a standard module."""

    def __getattr__(self, name: str) -> NoReturn:
        getattr(sys.modules[self.__name__], name)
        _arena.stop_sharing(f"it uses {self.__name__}.{name}")

    def __setattr__(self, name: str, _value: object = None) -> NoReturn:
        _arena.stop_sharing(f"it changes {self.__name__}.{name}")

    __delattr__ = __setattr__


def view_of(module: ModuleType) -> ModuleView:
    name = module.__name__
    public = getattr(module, "__all__", [key for key in vars(module) if not key.startswith("_")])
    view = ModuleView(name)
    for key in set(ONLY_THESE_NAMES.get(name, public)) - set(HIDDEN_NAMES.get(name, [])):
        # Looking up a deprecated name would print a warning.
        value = vars(module).get(key, module)
        if not isinstance(value, (dict, list, set, ModuleType)):
            vars(view)[key] = value
    if name == "collections":
        vars(view)["abc"] = view_of(sys.modules["collections.abc"])
    return view


def hidden(name: str) -> Callable[..., NoReturn]:
    return lambda *_arguments, **_keywords: _arena.stop_sharing(f"it calls {name}()")


def guarded(function: Callable[..., Any], changes: bool) -> Callable[..., Any]:
    def call(target: object, name: str, *rest: object) -> Any:
        require_plain_attribute(str(name))
        return function(
            _arena.own(target) if changes or is_private(str(name)) else target, name, *rest
        )

    return call


def import_in_game(
    name: str,
    importer: Mapping[str, Any],
    _locals: object = None,
    names: Optional[Sequence[str]] = None,
    level: int = 0,
) -> ModuleType:
    game: Optional[GameModules] = importer.get("__loader__")
    if level != 0 or game is None:
        _arena.stop_sharing("it has packages of its own")
    module = game.module(name)
    return module if names else game.module(name.partition(".")[0])


class SharedBot:
    """The compiled modules of a bot, and all else that its games have in common."""

    def __init__(self, files: BotFiles, game: Game) -> None:
        self.main_name = files.main_name
        self.own_names = files.module_names()
        self.code: dict[str, CodeType] = {}
        self.views: dict[str, ModuleView] = {}
        # Most bots have no `observe`, and the worker is faster if it knows that for all games.
        self.mentions_observe = False
        self.add_module(files.main_name, files.main, files)
        self.builtins = {
            **vars(builtins),
            **{name: hidden(name) for name in HIDDEN_BUILTINS},
            "getattr": guarded(getattr, changes=False),
            "setattr": guarded(setattr, changes=True),
            "delattr": guarded(delattr, changes=True),
            "__import__": import_in_game,
            "__own__": _arena.own,
        }
        game.make_types()
        gc.collect()
        _arena.mark_as_common(gc.get_objects())
        gc.freeze()

    def add_module(self, name: str, path: str, files: BotFiles) -> None:
        with open(path, "rb") as file:
            source = file.read()
        self.mentions_observe |= b"observe" in source
        tree = ast.parse(source, path)
        guard = Guard()
        guard.visit(tree)
        self.code[name] = compile(tree, path, "exec", dont_inherit=True)
        for imported in guard.imports - self.code.keys():
            own_file = files.file_of_module(imported)
            if own_file and imported in sys.modules:
                _arena.stop_sharing(f"its {imported}.py has the name of a standard module")
            if own_file:
                self.add_module(imported, own_file, files)
            elif imported in STATELESS_MODULES and imported not in self.own_names:
                self.views[imported] = view_of(importlib.import_module(imported))

    def fresh_module(self, seed: int) -> ModuleType:
        return GameModules(self, seed).module(self.main_name)


class GameModules:
    """The modules of one game. It is their __loader__, so that an import can find it."""

    def __init__(self, bot: SharedBot, seed: int) -> None:
        self.bot = bot
        self.seed = seed
        self.modules: dict[str, ModuleType] = {}

    def module(self, name: str) -> ModuleType:
        if name in self.modules:
            return self.modules[name]
        if name in self.bot.code:
            return self.run_own(name)
        if name not in self.bot.views:
            _arena.stop_sharing(f"it imports {name}")
        return self.own_random() if name == "random" else self.bot.views[name]

    def run_own(self, name: str) -> ModuleType:
        code = self.bot.code[name]
        # A dataclass looks up its module in sys.modules while it is being defined.
        module = sys.modules[name] = self.modules[name] = ModuleType(name)
        vars(module).update(
            __builtins__=self.bot.builtins, __loader__=self, __file__=code.co_filename
        )
        exec(code, vars(module))
        return module

    def own_random(self) -> ModuleType:
        generator = random.Random(self.seed)
        view = self.modules["random"] = ModuleView("random")
        vars(view).update(
            (name, getattr(generator, name, None) or getattr(random, name))
            for name in random.__all__
        )
        return view
