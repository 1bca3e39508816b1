#include "classroom/pseudonyms.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/words.hpp"

namespace arena::classroom {
namespace {

// None is about how a person looks, or how well they do.
constexpr const char* pseudonym_starts =
    "alpine amber arctic autumn azure breezy canyon cedar cloudy coastal cobalt copper coral "
    "cosmic crimson dawn "
    "desert dusk emerald forest frosty garden granite harbour indigo island jade lagoon lilac "
    "lunar maple marble "
    "meadow misty mossy ocean opal orchard pebble polar prairie rainy river saffron scarlet silver "
    "snowy solar "
    "spring starry stormy summer teal tidal topaz tundra valley velvet violet willow windy winter";
constexpr const char* pseudonym_ends =
    "alpaca badger beaver bison condor crane cricket dolphin eagle egret elk falcon ferret finch "
    "fox gazelle gecko "
    "hare hawk hedgehog heron ibex ibis jaguar kestrel koala lark leopard llama lynx magpie marmot "
    "marten moose "
    "narwhal newt ocelot octopus oriole osprey otter owl panda pelican penguin plover puffin puma "
    "quail raven "
    "robin salmon seal sparrow stork swan tapir tern tiger toucan wombat wren";

std::string pseudonym_from(std::size_t number) {
  static const auto starts = split(pseudonym_starts, ' ');
  static const auto ends = split(pseudonym_ends, ' ');
  return starts[number % starts.size()] + "-" + ends[number / starts.size() % ends.size()] + "-" +
         std::to_string(10 + number / starts.size() / ends.size() % 90);
}

}  // namespace

std::map<std::string, std::string> pseudonyms_of(const store::Setup& setup) {
  std::map<std::string, std::string> pseudonyms;
  std::set<std::string> taken;
  for (const auto& dossier : setup.dossiers) {
    auto& pseudonym = pseudonyms[dossier.name];
    for (int attempt = 0; attempt == 0 || !taken.insert(pseudonym).second; ++attempt) {
      pseudonym = pseudonym_from(number_from(
          Hasher("pseudonym").text(setup.seed).text(dossier.name).number(attempt).finish()));
    }
  }
  return pseudonyms;
}

void disguise(store::Summary& summary) {
  auto& setup = summary.setup;
  const auto pseudonyms = pseudonyms_of(setup);
  const auto rename = [&](std::string& name) {
    if (const auto found = pseudonyms.find(name); found != pseudonyms.end()) name = found->second;
  };
  for (auto& entrant : setup.field) rename(entrant.name);
  for (auto& standing : summary.standings) rename(standing.name);
  for (auto* findings : {&setup.rejected, &summary.first_forfeits, &summary.nondeterministic}) {
    for (auto& finding : *findings) {
      rename(finding.name);
      finding.detail = "The details are left out.";
    }
    std::ranges::sort(*findings, {}, &store::Finding::name);
  }
  setup.dossiers.clear();
  setup.annex.clear();

  // Those that are level were in the order of their real names.
  const auto order = [&](const contest::Place& place) {
    return std::tie(place.rank, setup.field[place.entrant].name);
  };
  for (auto& stage : summary.stages) std::ranges::sort(stage.places, {}, order);
  const auto before = summary.standings;
  std::ranges::sort(summary.standings, {}, order);
  for (std::size_t index = 0; index < before.size(); ++index) {
    summary.standings[index].ahead_of_next = before[index].ahead_of_next;
    summary.standings[index].more_games = before[index].more_games;
  }
}

}  // namespace arena::classroom
