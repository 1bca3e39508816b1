// The bots that a plan names: those in its folder, and house bots.
#pragma once

#include <set>

#include "engine/admission/admission.hpp"
#include "engine/runner/plan.hpp"
#include "engine/store/setup.hpp"

namespace arena::runner {

struct Entries {
  std::vector<admission::Entry> all;  // in the order of their names
  std::set<std::string> house;        // empty unless the contest has a gauntlet
  std::set<std::string> in_folder;

  contest::Role role_of(const std::string& name) const {
    return in_folder.contains(name) ? contest::Role::entrant : contest::Role::house_bot;
  }
};

// Like Catalogue::refuse_ambiguous_name. But a file in the folder of bots is always an entrant.
void refuse_ambiguous_name_in(const Plan& plan, admission::Kind kind,
                              const admission::PluginName& mention, const Machine& machine);

// Throws InputError if the game's folder holds the bots. Call this before the game is loaded: the
// bots' sources would be compiled into it, and it runs outside the jail.
void refuse_game_among_entries(const Plan& plan, const Machine& machine);

// The result may be empty. Throws InputError.
Entries gather_entries(const Plan& plan, const store::Setup& setup,
                       const std::filesystem::path& results_folder, const Machine& machine);

// Removes the house bots that cannot play this game. Use it only if the user has named none.
void drop_incompatible_house_bots(const Entries& entries,
                                  std::vector<admission::Candidate>& candidates);

std::vector<std::string> warnings_on_entries(const Plan& plan,
                                             const std::vector<admission::Candidate>& candidates,
                                             const Machine& machine);

}  // namespace arena::runner
