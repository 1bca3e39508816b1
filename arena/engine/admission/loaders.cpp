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

DescriptionOrFault JailedLoader::describe(const plugin::Snapshot& library,
                                          const TrialTerms& conditions) {
  auto found = jail::describe(launcher_, library, conditions.limits);
  auto* fault = std::get_if<sim::Fault>(&found);
  if (fault != nullptr && fault->verdict != sim::Verdict::unloadable &&
      fault->verdict != sim::Verdict::incompatible) {
    fault->when = "while loading";
    jail::SourceLines(launcher_).add_to(*fault, library);
  }
  return found;
}

std::optional<sim::Fault> JailedLoader::fault_on_creation(const jail::BotProgram& bot,
                                                          const TrialTerms& conditions) {
  return jail::despite_lost_workers([&] {
    jail::JailedPlayer player(launcher_, bot, conditions.rules, conditions.limits,
                              jail::Role::solo);
    return sim::fault_on_creation(player);
  });
}

DescriptionOrFault TrustedLoader::describe(const plugin::Snapshot& library,
                                           const TrialTerms& /*conditions*/) {
  DescriptionOrFault found;
  with_trusted_bot(library, [&](const auto& copy) { found = copy.bot().description(); });
  return found;
}

std::optional<sim::Fault> TrustedLoader::fault_on_creation(const jail::BotProgram& bot,
                                                           const TrialTerms& conditions) {
  std::optional<sim::Fault> fault;
  with_trusted_bot(*bot.library, [&](const auto& copy) {
    plugin::History history;
    trusted::Player player(copy, bot.settings, conditions.rules, conditions.limits.work_budget,
                           history);
    fault = sim::fault_on_creation(player);
    player.destroy_bot();
  });
  return fault;
}

}  // namespace arena::admission
