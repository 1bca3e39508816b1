#include "run/check.hpp"

namespace arena::run {

std::vector<admission::Entry> named_entries(const Plan& plan,
                                            const admission::Catalogue& catalogue) {
  std::vector<admission::Entry> entries;
  entries.reserve(plan.bots.size());
  for (const auto& bot : plan.bots) entries.push_back(admission::entry_for(catalogue, bot));
  admission::number_equal_names(entries);
  return entries;
}

void check_loaded(std::vector<admission::Candidate>& candidates, const admission::TrialTerms& terms,
                  const Venue& venue, const Progress& progress) {
  admission::check_candidates(venue.jail, candidates, terms, venue.pace.jobs, [&](double done) {
    progress("Checking", done, static_cast<double>(candidates.size()));
  });
}

std::vector<admission::Candidate> check_bots(const Plan& plan, const Venue& venue,
                                             const Progress& progress) {
  const auto rules = venue.catalogue.load_rules(plan.game.value(), plan.game_settings);
  const admission::TrialTerms terms{*rules, plan.limits,
                                    plan.seed.value_or(admission::usual_trial_seed)};
  auto candidates = admission::load_entries(venue.jail, named_entries(plan, venue.catalogue), terms,
                                            venue.pace.jobs);
  check_loaded(candidates, terms, venue, progress);
  return candidates;
}

}  // namespace arena::run
