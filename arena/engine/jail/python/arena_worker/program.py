"""The bot of one worker. bot.cpp makes one Program, and calls its methods."""

import json
import operator
import os
from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn, Optional

import _arena
import arena
from arena.entry import Declared, Functions, declared_in, find_bot, functions_of
from arena.game import Game
from arena_worker import api, failures, solo
from arena_worker.files import BotFiles
from arena_worker.garbage import Collector
from arena_worker.generators import Generators
from arena_worker.sharing import SharedBot

if TYPE_CHECKING:
    from arena_worker.debugging import Debugger


class Program:
    outcome = arena.Outcome

    def __init__(self, terms_text: str, paths: list[str]) -> None:
        """`terms_text` comes from python_terms.cpp. `paths` are the items of the bot's package."""
        terms = json.loads(terms_text)
        self.files = BotFiles(os.getcwd(), paths, terms["main_file"])
        self.game = Game(terms["game"])
        self.declared = Declared()
        self.is_loading = True
        self.is_solo = True
        self.may_observe = True
        self.fresh_module: Callable[[int], ModuleType]
        self.before_move: Callable[[], None]
        self.generators: Generators
        self.debugger: Optional[Debugger] = None
        api.set_game(self.game, terms["settings"])
        _arena.name_files(self.files.dumped_names())
        if "debugging" in terms:
            from arena_worker import debugging

            self.debugger = debugging.Debugger(**terms["debugging"])

    def load_solo(self, seed: int) -> None:
        self.generators = Generators(seed)
        module = solo.import_bot(self.files)
        find_bot(module)
        self.declared = declared_in(module)
        self.fresh_module = lambda _seed: module
        self.is_loading = False

    def load_shared(self, _seed: int) -> None:
        bot = SharedBot(self.files, self.game)
        self.is_solo = False
        self.fresh_module = bot.fresh_module
        self.may_observe = bot.mentions_observe
        self.is_loading = False

    def start(self, turn: arena.Turn, seed: int) -> Functions:
        functions = functions_of(self.fresh_module(seed), turn)
        if functions.observe and not self.may_observe:
            _arena.stop_sharing("it hides its observe")
        if self.is_solo:
            self.before_move = Collector(turn.move_time).before_move
        if self.debugger:
            return functions._replace(choose=self.debugger.watch(functions.choose))
        return functions

    def move_in(self, answer: Any, choose: Callable[..., Any]) -> int:
        try:
            return operator.index(answer)
        except TypeError:
            failures.refuse_move(answer, choose, self.files)

    def orders_in(self, answer: Any, choose: Callable[..., Any]) -> list[int]:
        try:
            return self.game.numbers_of(answer)
        except arena.OrdersError as error:
            failures.refuse_orders(error, choose, self.files)

    def report(self, error: BaseException) -> NoReturn:
        failure = failures.explain(error, self.files, self.is_loading)
        if self.debugger:
            self.debugger.examine(error)
        _arena.fail(*failure)
