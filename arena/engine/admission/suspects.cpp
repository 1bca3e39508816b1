#include "engine/admission/suspects.hpp"

#include <vector>

#include "base/words.hpp"
#include "engine/jail/forbidden_deeds.hpp"
#include "engine/plugin/imports.hpp"
#include "engine/plugin/sections.hpp"

namespace arena::admission {
namespace {

using jail::advice_on_chance;
using jail::Source;

struct Import {
  std::string_view symbol;
  Source::Set gives;              // none for a function that only takes a seed
  std::string_view written = {};  // if not as symbol()
};

constexpr Source::Set from_the_system = Source::clocks | Source::entropy | Source::process_id;

constexpr Import known_imports[] = {
    {"time", Source::clocks},
    {"clock", Source::clocks},
    {"clock_gettime", Source::clocks},
    {"gettimeofday", Source::clocks},
    {"timespec_get", Source::clocks},
    {"ftime", Source::clocks},
    {"times", Source::clocks},
    {"getrusage", Source::clocks},
    {"sysinfo", Source::clocks},
    {"_ZNSt6chrono3_V212system_clock3nowEv", Source::clocks, "std::chrono::system_clock::now()"},
    {"_ZNSt6chrono3_V212steady_clock3nowEv", Source::clocks, "std::chrono::steady_clock::now()"},
    {"_ZNSt13random_device9_M_getvalEv", Source::entropy, "std::random_device"},
    {"getrandom", Source::entropy},
    {"getentropy", Source::entropy},
    {"arc4random", Source::entropy},
    {"arc4random_buf", Source::entropy},
    {"arc4random_uniform", Source::entropy},
    {"getpid", Source::process_id},
    {"getppid", Source::process_id},
    {"gettid", Source::process_id},
    {"syscall", from_the_system},
    {"srand", Source::none},
    {"srandom", Source::none},
    {"srand48", Source::none},
};

constexpr const char* advice_on_hashing =
    "A HashMap or HashSet has another order in each run: loop only over a BTreeMap or BTreeSet. "
    "For chance, use turn.random().";

}  // namespace

Suspects::Suspects(std::string_view library) : is_rust_(plugin::is_written_in_rust(library)) {
  std::vector<std::string_view> symbols;
  for (const auto& known : known_imports) symbols.push_back(known.symbol);
  // Its locks import these, whatever the bot does.
  if (is_rust_)
    std::erase_if(symbols, [](auto name) { return name == "syscall" || name == "gettid"; });
  imports_ = plugin::imports_among(library, symbols);
  bool takes_a_seed = false;
  for (const auto& known : known_imports) {
    if (!imports_.contains(std::string(known.symbol))) continue;
    sources_ |= known.gives;
    takes_a_seed = takes_a_seed || known.gives == Source::none;
  }
  may_draw_chance_ =
      (sources_ & Source::entropy) != 0 || (takes_a_seed && sources_ != Source::none);
}

std::optional<std::string> Suspects::caution() const {
  if (!may_draw_chance_) return std::nullopt;
  return "No test game showed it, but a rare move could be nondeterministic" + calls_of(sources_) +
         ".\n" + advice_on_entropy();
}

const char* Suspects::advice_on_entropy() const {
  return is_rust_ ? advice_on_hashing : advice_on_chance;
}

std::string Suspects::calls_of(Source::Set source) const {
  std::vector<std::string> calls;
  for (const auto& [symbol, gives, written] : known_imports) {
    if (!imports_.contains(std::string(symbol)) || (gives != Source::none && (gives & source) == 0))
      continue;
    calls.push_back(written.empty() ? std::string(symbol) + "()" : std::string(written));
  }
  return calls.empty() ? "" : ": it calls " + joined(calls, " and ");
}

std::string Suspects::explain(Source::Set source) const {
  const std::string lead = "Likely cause: ";
  switch (source) {
    case Source::clocks:
      return lead + "a clock" + calls_of(source) + ".\n" + advice_on_chance +
             "\nStop a search after turn->work_budget positions, not at a deadline: the check runs "
             "clocks fast, as a slow or busy machine would.";
    case Source::entropy:
      return lead + "the system's random numbers" + calls_of(source) + ".\n" + advice_on_entropy();
    case Source::process_id:
      return lead + "the process id" + calls_of(source) + ".\n" + advice_on_chance;
    case Source::unset_memory:
      return lead + "uninitialised memory, from malloc or new, or a local variable.\n" +
             "Give everything a value before it is read: use calloc, or = {} in C++. Or else look "
             "for a read of freed memory.";
    case Source::addresses:
      return lead + "memory addresses, as when pointers are sorted, hashed or used as a seed.\n" +
             "Order things by their values or by an index. Or else look for a read of freed "
             "memory, or past an array's end.";
    default:
      return lead + "an instruction such as rdtsc or rdrand, or a read past an array's end.\n" +
             advice_on_chance;
  }
}

}  // namespace arena::admission
