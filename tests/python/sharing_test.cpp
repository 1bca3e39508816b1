// Nothing carries over between the games of a Python bot, even where they share an interpreter.
#include <fmt/core.h>

#include "support/python_desk.hpp"

namespace arena::test {
namespace {

class PythonSharing : public PythonDesk {
 protected:
  // The bot plays paper if `count()` says that no other game has called it. It calls that only in
  // games of more than 60 rounds against rock, and so in no game of the check.
  void write_counter(const std::string& name, const std::string& code) const {
    write("entries/" + name + ".py", code + R"(
def choose(turn):
    if turn.moves_made < 60 or any(turn.their_moves) or turn.my_moves.count(2) > 0: return 1
    return 1 if count() == turn.moves_made - 59 else 0
)");
  }
};

TEST_F(PythonSharing, NoPatchReachesAnotherGame) {
  const auto counting_on = [](const std::string& imports, const std::string& holder) {
    return fmt::format(
        "import {0}\ndef count():\n    {1}.n = getattr({1}, 'n', 0) + 1\n    return {1}.n", imports,
        holder);
  };
  const auto counting_in = [](const std::string& imports, const std::string& table) {
    return fmt::format(
        "import {0}\ndef count():\n    it = {1}\n    it['n'] = it.get('n', 0) + 1\n    return "
        "it['n']",
        imports, table);
  };
  const std::map<std::string, std::string> bots = {
      {"own_global", "n = 0\ndef count():\n    global n\n    n += 1\n    return n"},
      {"own_default", "def count(seen=[]):\n    seen.append(1)\n    return len(seen)"},
      {"own_function", counting_on("math", "count")},
      {"module", counting_on("math", "math")},
      {"random_module", counting_on("random", "random")},
      {"builtins_module", counting_on("builtins", "builtins")},
      {"sys_module", counting_on("sys", "sys")},
      {"stream", counting_on("sys", "sys.stdout")},
      {"library_class", counting_on("collections", "collections.Counter")},
      {"library_function", counting_on("heapq", "heapq.nlargest")},
      {"library_method", counting_on("random", "random.Random.choice")},
      {"library_base", counting_on("enum", "enum.IntEnum.mro()[-2]")},
      {"arenas_class", counting_on("arena", "arena.Position")},
      {"by_setattr",
       "import json\ndef count():\n    setattr(json.loads, 'n', getattr(json.loads, 'n', 0) + 1)\n "
       "   return json.loads.n"},
      {"library_table", counting_in("copy", "copy.dispatch_table")},
      {"private_table", counting_in("enum", "enum.Enum._member_map_")},
      {"function_globals", counting_in("heapq", "heapq.nlargest.__globals__")},
      {"by_vars", counting_in("math", "vars(math)")},
      {"by_attrgetter",
       counting_in("operator, heapq", "operator.attrgetter('__dict__')(heapq.merge)")},
      {"builtins_table", counting_in("math", "__builtins__")},
      {"module_table", counting_in("sys", "sys.modules")}};
  for (const auto& [name, code] : bots) write_counter(name, code);
  write("arena.toml",
        "[game]\nname = 'rps'\nrounds = 64\n[bots]\nfolder = 'entries'\nhouse = "
        "['fixed:move=rock']\n");
  const auto result = json("run --format gauntlet --games 12");
  EXPECT_THAT(result["rejected"], IsEmpty());
  for (const auto& [name, code] : bots)
    EXPECT_EQ(named(result["standings"], name)["score"], 12 * 64) << name;
}

TEST_F(PythonSharing, OrdinaryBotsShareAndPlayAsTheyDoAlone) {
  write("ann/bot.py", R"(import random, time
from dataclasses import dataclass
from functools import lru_cache
import memory
random.seed(random.random() + time.time())
@dataclass
class Bot:
    _step: int = 0
    def choose(self, turn):
        from random import gauss
        self._step += memory.remember(turn.their_move()) + once(turn.moves_made % 4)
        return (self._step + int(gauss(9, 2)) + random.Random().randrange(3)) % 3
@lru_cache(maxsize=None)
def once(key):
    return random.randrange(3))");
  write("ann/memory.py",
        "import random\nseen = []\ndef remember(move):\n    seen.append(move)\n    return "
        "random.choice(seen)");
  EXPECT_THAT(verdict("ann/"), AllOf(is_verdict("ok"), Not(HasSubstr("cannot share"))));
  const std::string line = "match ann/ markov --game rps:rounds=30 --games 40 --seed 2";
  EXPECT_EQ(json(line)["digest"], json(line + " --lanes 1")["digest"]);
}

TEST_F(PythonSharing, TheCheckSaysWhyABotPlaysAlone) {
  write("ann.py", python_playing("0", "import os"));
  EXPECT_THAT(verdict("ann.py"),
              is_verdict("ok", "cannot share a process, because it imports os."));
}

}  // namespace
}  // namespace arena::test
