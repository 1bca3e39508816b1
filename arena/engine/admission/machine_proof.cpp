#include "engine/admission/machine_proof.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "engine/admission/contents.hpp"
#include "engine/admission/library.hpp"
#include "engine/admission/solo_game.hpp"
#include "engine/jail/compile/toolchain.hpp"
#include "engine/jail/second_try.hpp"
#include "engine/jail/source_lines.hpp"

namespace arena::admission {
namespace {

constexpr contest::Limits probe_limits{.memory = 16 * mebibyte,
                                       .chosen_first_move_time = std::chrono::milliseconds(100)};

// A slow or busy machine can still judge bots.
constexpr contest::Limits patient_limits{.move_time = std::chrono::seconds(10),
                                         .game_time = std::chrono::seconds(60),
                                         .load_time = std::chrono::seconds(60),
                                         .memory = probe_limits.memory};

// An opponent that searches would only cost time.
constexpr int game_against_simple_opponent = 5;

std::set<compile::Language> languages_used_by(std::span<const Entry> entries) {
  std::set<compile::Language> languages;
  for (const auto& entry : entries) {
    if (entry.stored) continue;
    try {
      const auto contents = contents_of(entry.paths(), compile::Wanted::bot);
      if (contents.sources) languages.merge(compile::languages_of(*contents.sources));
    } catch (const plugin::Refusal&) {
      continue;  // loading gives that entry its verdict
    }
  }
  return languages;
}

}  // namespace

Prover::Prover(const jail::Jail& jail) : launcher_(jail) {
  const Catalogue catalogue(jail.worker_program().parent_path());
  try {
    // These bots play any game. The contest's own game could be at fault itself.
    rules_ = catalogue.load_rules({"arena:" + catalogue.names(Kind::game).at(0), ""});
    probe_ = std::make_shared<const plugin::Snapshot>(catalogue.probe());
  } catch (const MachineError&) {
    throw;
  } catch (const std::exception& error) {
    throw MachineError(fmt::format("{} is not whole. Install the arena again.\n{}",
                                   jail.worker_program().parent_path().string(), error.what()));
  }
}

void Prover::play(const jail::BotProgram& bot, const std::string& description,
                  const std::string& advice) {
  if (const auto fault =
          play_solo(launcher_, bot, {*rules_, patient_limits}, game_against_simple_opponent)
              .fault()) {
    // A fault's later lines are advice for the bot's author.
    throw MachineError(fmt::format(
        "{} is known to be good, but on this machine it gets the verdict {}. No bot is to "
        "blame.\n{}\n{}",
        description, name_of(fault->verdict), fault->detail.substr(0, fault->detail.find('\n')),
        advice));
  }
}

void Prover::play_probe() {
  play({probe_, {{"deed", "behave", {}}}}, "the arena's own test bot",
       "Use a newer arena, or a system that the manual lists.");
}

sim::Fault Prover::expect(const std::string& deed, sim::Verdict verdict) {
  const auto& limits = verdict == sim::Verdict::timeout ? probe_limits : patient_limits;
  auto fault = jail::retry_lost_workers([&] {
    jail::JailedPlayer player(launcher_, {probe_, {{"deed", deed, {}}}}, *rules_, limits,
                              jail::Role::solo);
    return sim::fault_on_creation(player).value_or(
        sim::Fault{sim::Verdict::ok, "Nothing stopped it."});
  });
  if (fault.verdict == verdict) return fault;
  throw MachineError(fmt::format("a bot that was told to {} got the verdict {}. {}", deed,
                                 name_of(fault.verdict), fault.detail));
}

std::string Prover::line_of_a_crash() {
  const auto trace = expect("crash", sim::Verdict::crash).trace;
  const auto places = jail::SourceLines(launcher_).look_up(*probe_, trace);
  if (places.empty()) throw MachineError("no line was found for a crash.");
  return places.front();
}

void Prover::prove_python(const compile::Compiler& compiler) {
  const auto& jail = launcher_.jail();
  const auto source = jail.worker_program().parent_path() / "known_good/bot.py";
  const auto python = compiler.python(source);
  const auto package = std::make_shared<const plugin::Snapshot>(
      library_at(source, compile::Wanted::bot, compiler).snapshot);
  play({package, {}, "", jail::terms_for({python, *package}, jail, *rules_)},
       "the arena's own Python bot",
       fmt::format("The interpreter is {}. Install it again, or set PYTHON to another.",
                   python->program.string()));
}

void Prover::prove(const compile::Compiler& compiler, compile::Language language, bool afresh) {
  if (language == compile::Language::python) return prove_python(compiler);
  compiler.prove(language, afresh, [&](std::string library) {
    const auto description = fmt::format("the arena's own {} bot", name_of(language));
    try {
      play(
          {std::make_shared<const plugin::Snapshot>(plugin::Snapshot::of_bytes(std::move(library))),
           {}},
          description, compile::how_to_mend(language));
    } catch (const plugin::Refusal& refusal) {
      throw MachineError(fmt::format("{} does not load. No bot is to blame.\n{}\n{}", description,
                                     refusal.what(), compile::how_to_mend(language)));
    }
  });
}

void prove_machine_for(std::span<const Entry> entries, const jail::Jail& jail,
                       const compile::Compiler& compiler) {
  if (entries.empty()) return;
  Prover prover(jail);
  prover.play_probe();
  try {
    prover.expect("read", sim::Verdict::ok);
    prover.expect("write", sim::Verdict::forbidden);
    prover.expect("allocate", sim::Verdict::memory);
  } catch (const MachineError& error) {
    throw MachineError(fmt::format(
        "the jail does not hold on this machine: {}\n`arena doctor` says what it needs.",
        error.what()));
  }
  for (const auto language : languages_used_by(entries)) {
    try {
      prover.prove(compiler, language, false);
    } catch (const compile::NoCompiler&) {
      continue;  // loading says so for each of its entries
    }
  }
}

}  // namespace arena::admission
