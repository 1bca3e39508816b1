#include "engine/admission/loaders.hpp"

#include "engine/jail/fair_tries.hpp"
#include "engine/jail/source_lines.hpp"
#include "engine/jail/trusted/player.hpp"

namespace arena::admission {
namespace {

void with_trusted_bot(const plugin::Snapshot& library,
                      const std::function<void(const trusted::OwnCopy&)>& use) {
  trusted::OwnCopy copy(library);
  trusted::run_on_bot_stack({&copy, 1}, [&] { use(copy.load()); });
}

}  // namespace

Described JailedLoader::describe(const plugin::Snapshot& library, const TrialTerms& terms) {
  auto found = jail::describe(launcher_, library, terms.limits);
  auto* fault = std::get_if<sim::Fault>(&found);
  if (fault != nullptr && fault->verdict != sim::Verdict::unloadable &&
      fault->verdict != sim::Verdict::incompatible) {
    fault->when = "while loading";
    jail::SourceLines(launcher_).add_to(*fault, library);
  }
  return found;
}

std::optional<sim::Fault> JailedLoader::fault_on_creation(const jail::BotProgram& bot,
                                                          const TrialTerms& terms) {
  return jail::despite_lost_workers([&] {
    jail::JailedPlayer player(launcher_, bot, terms.rules, terms.limits, jail::Role::solo);
    return sim::fault_on_creation(player);
  });
}

Described TrustedLoader::describe(const plugin::Snapshot& library, const TrialTerms& /*terms*/) {
  Described found;
  with_trusted_bot(library, [&](const auto& copy) { found = copy.bot().description(); });
  return found;
}

std::optional<sim::Fault> TrustedLoader::fault_on_creation(const jail::BotProgram& bot,
                                                           const TrialTerms& terms) {
  std::optional<sim::Fault> fault;
  with_trusted_bot(*bot.library, [&](const auto& copy) {
    plugin::History history;
    trusted::Player player(copy, bot.settings, terms.rules, terms.limits.work_budget, history);
    fault = sim::fault_on_creation(player);
    player.dismiss();
  });
  return fault;
}

}  // namespace arena::admission
