#include "admission/loaders.hpp"

#include "sandbox/fair_tries.hpp"
#include "sandbox/source_lines.hpp"
#include "trusted/player.hpp"

namespace arena::admission {
namespace {

void with_trusted_bot(const plugin::Snapshot& library,
                      const std::function<void(const trusted::OwnCopy&)>& use) {
  trusted::OwnCopy copy(library);
  trusted::do_stint({&copy, 1}, [&] { use(copy.load()); });
}

}  // namespace

Described JailedLoader::describe(const plugin::Snapshot& library, const TrialTerms& terms) {
  auto found = sandbox::describe(launcher_, library, terms.limits);
  auto* fault = std::get_if<sim::Fault>(&found);
  if (fault != nullptr && fault->verdict != sim::Verdict::unloadable &&
      fault->verdict != sim::Verdict::incompatible) {
    fault->when = "while loading";
    sandbox::SourceLines(launcher_).add_to(*fault, library);
  }
  return found;
}

std::optional<sim::Fault> JailedLoader::fault_on_creation(const sandbox::BotProgram& bot,
                                                          const TrialTerms& terms) {
  return sandbox::despite_lost_workers([&] {
    sandbox::JailedPlayer player(launcher_, bot, terms.rules, terms.limits, sandbox::Role::solo);
    return sim::fault_on_creation(player);
  });
}

Described TrustedLoader::describe(const plugin::Snapshot& library, const TrialTerms& /*terms*/) {
  Described found;
  with_trusted_bot(library, [&](const auto& copy) { found = copy.bot().description(); });
  return found;
}

std::optional<sim::Fault> TrustedLoader::fault_on_creation(const sandbox::BotProgram& bot,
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
