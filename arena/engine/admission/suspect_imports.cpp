#include "engine/admission/suspect_imports.hpp"

#include <fmt/format.h>

#include <vector>

#include "engine/plugin/elf_file.hpp"

namespace arena::admission {
namespace {

using jail::HiddenInput;

struct Import {
  std::string_view symbol;
  HiddenInput::Set gives;         // `none` for a function that only takes a seed
  std::string_view written = {};  // the name in a message, if it is not "symbol()"
};

constexpr HiddenInput::Set from_the_system =
    HiddenInput::clocks | HiddenInput::entropy | HiddenInput::process_id;

constexpr Import known_imports[] = {
    {"time", HiddenInput::clocks},
    {"clock", HiddenInput::clocks},
    {"clock_gettime", HiddenInput::clocks},
    {"gettimeofday", HiddenInput::clocks},
    {"timespec_get", HiddenInput::clocks},
    {"ftime", HiddenInput::clocks},
    {"times", HiddenInput::clocks},
    {"getrusage", HiddenInput::clocks},
    {"sysinfo", HiddenInput::clocks},
    {"_ZNSt6chrono3_V212system_clock3nowEv", HiddenInput::clocks,
     "std::chrono::system_clock::now()"},
    {"_ZNSt6chrono3_V212steady_clock3nowEv", HiddenInput::clocks,
     "std::chrono::steady_clock::now()"},
    {"_ZNSt13random_device9_M_getvalEv", HiddenInput::entropy, "std::random_device"},
    {"getrandom", HiddenInput::entropy},
    {"getentropy", HiddenInput::entropy},
    {"arc4random", HiddenInput::entropy},
    {"arc4random_buf", HiddenInput::entropy},
    {"arc4random_uniform", HiddenInput::entropy},
    {"getpid", HiddenInput::process_id},
    {"getppid", HiddenInput::process_id},
    {"gettid", HiddenInput::process_id},
    {"syscall", from_the_system},
    {"srand", HiddenInput::none},
    {"srandom", HiddenInput::none},
    {"srand48", HiddenInput::none},
};

constexpr const char* advice_on_hashing =
    "A HashMap or HashSet has another order in each run: loop only over a BTreeMap or BTreeSet. ";

}  // namespace

SuspectImports::SuspectImports(const plugin::Snapshot& bot) : language_(bot.imports().language) {
  if (language_ == plugin::Language::python) {
    // Any module may read a clock, and its source does not show that.
    inputs_ = HiddenInput::clocks;
    return;
  }
  std::vector<std::string_view> symbols;
  for (const auto& known : known_imports) symbols.push_back(known.symbol);
  // Rust's locks import these two, whatever the bot does.
  if (language_ == plugin::Language::rust)
    std::erase_if(symbols, [](auto name) { return name == "syscall" || name == "gettid"; });
  imports_ = plugin::imports_among(bot.bytes(), symbols);
  // The last two are C++'s `new` and `new[]`.
  const std::vector<std::string_view> allocators = {"malloc", "calloc", "realloc", "_Znwm",
                                                    "_Znam"};
  allocates_ = !plugin::imports_among(bot.bytes(), allocators).empty();
  bool takes_a_seed = false;
  for (const auto& known : known_imports) {
    if (!imports_.contains(std::string(known.symbol))) continue;
    inputs_ |= known.gives;
    takes_a_seed = takes_a_seed || known.gives == HiddenInput::none;
  }
  may_use_randomness_ =
      (inputs_ & HiddenInput::entropy) != 0 || (takes_a_seed && inputs_ != HiddenInput::none);
}

std::optional<std::string> SuspectImports::caution() const {
  if (!may_use_randomness_) return std::nullopt;
  return fmt::format("No test game showed it, but a rare move could be nondeterministic{}.\n{}",
                     calls_of(inputs_), advice_on_entropy());
}

std::string SuspectImports::advice_on_randomness() const {
  return fmt::format("For chance, use {}.", phrases_in(language_).random_number);
}

std::string SuspectImports::advice_on_entropy() const {
  return (language_ == plugin::Language::rust ? advice_on_hashing : "") + advice_on_randomness();
}

std::string SuspectImports::calls_of(HiddenInput::Set input) const {
  std::vector<std::string> calls;
  for (const auto& [symbol, gives, written] : known_imports) {
    if (!imports_.contains(std::string(symbol)) ||
        (gives != HiddenInput::none && (gives & input) == 0))
      continue;
    calls.push_back(written.empty() ? fmt::format("{}()", symbol) : std::string(written));
  }
  return calls.empty() ? "" : fmt::format(": it calls {}", fmt::join(calls, " and "));
}

std::string SuspectImports::explain(HiddenInput::Set input) const {
  switch (input) {
    case HiddenInput::clocks:
      return fmt::format(
          "Likely cause: a clock{}.\n{}\nThis contest does not allow a deadline, so stop a search "
          "after a fixed number of positions. The check runs clocks fast, as a slow or busy "
          "machine would.",
          calls_of(input), advice_on_randomness());
    case HiddenInput::entropy:
      return fmt::format("Likely cause: the system's random numbers{}.\n{}", calls_of(input),
                         advice_on_entropy());
    case HiddenInput::process_id:
      return fmt::format("Likely cause: the process id{}.\n{}", calls_of(input),
                         advice_on_randomness());
    case HiddenInput::unset_memory:
      return fmt::format(
          "Likely cause: uninitialised memory, on the heap or in a local variable.\n"
          "Give everything a value before it is read: {}. Or else look "
          "for a read of freed memory.",
          phrases_in(language_).set_memory);
    case HiddenInput::addresses:
      if (language_ == plugin::Language::python) {
        return "Likely cause: memory addresses, as in id(), or in a loop over a set of objects "
               "that have no __hash__ of their own.\nKeep such objects in a list or a dict, whose "
               "order is that of insertion.";
      }
      return "Likely cause: memory addresses, as when pointers are sorted, hashed or used as a "
             "seed.\nOrder things by their values or by an index. Or else look for a read of freed "
             "memory, or past an array's end.";
    default:
      return fmt::format(
          "Likely cause: an instruction such as rdtsc or rdrand, or a read past an array's "
          "end.\n{}",
          advice_on_randomness());
  }
}

}  // namespace arena::admission
