#include "views/pseudonyms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <tuple>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/entry.hpp"

namespace arena::views {
namespace {

// No word here describes how a person looks, or how well they do.
constexpr const char* pseudonym_starts =
    "alpine amber arctic autumn azure breezy canyon cedar cloudy coastal cobalt copper coral "
    "cosmic crimson dawn desert dusk emerald forest frosty garden granite harbour indigo island "
    "jade lagoon lilac lunar maple marble meadow misty mossy ocean opal orchard pebble polar "
    "prairie rainy river saffron scarlet silver snowy solar spring starry stormy summer teal tidal "
    "topaz tundra valley velvet violet willow windy winter";
constexpr const char* pseudonym_ends =
    "alpaca badger beaver bison condor crane cricket dolphin eagle egret elk falcon ferret finch "
    "fox gazelle gecko hare hawk hedgehog heron ibex ibis jaguar kestrel koala lark leopard llama "
    "lynx magpie marmot marten moose narwhal newt ocelot octopus oriole osprey otter owl panda "
    "pelican penguin plover puffin puma quail raven robin salmon seal sparrow stork swan tapir "
    "tern tiger toucan wombat wren";

std::string pseudonym_from(std::size_t number) {
  static const auto starts = split(pseudonym_starts, ' ');
  static const auto ends = split(pseudonym_ends, ' ');
  return fmt::format("{}-{}-{}", starts[number % starts.size()],
                     ends[number / starts.size() % ends.size()],
                     10 + number / starts.size() / ends.size() % 90);
}

// Adding names at the end of the list does not change the pseudonyms of the earlier ones.
std::map<std::string, std::string> pseudonyms_for(const std::vector<std::string>& names,
                                                  const std::string& seed) {
  std::map<std::string, std::string> pseudonyms;
  std::set<std::string> taken;
  for (const auto& name : names) {
    auto& pseudonym = pseudonyms[name];
    for (int attempt = 0; attempt == 0 || !taken.insert(pseudonym).second; ++attempt) {
      pseudonym = pseudonym_from(
          hash_to_number(Hasher("pseudonym").text(seed).text(name).number(attempt).finish()));
    }
  }
  return pseudonyms;
}

std::vector<std::string> names_in_the_folder(const store::Setup& setup) {
  std::vector<std::string> names;
  names.reserve(setup.entry_reports.size());
  for (const auto& entry_report : setup.entry_reports) names.push_back(entry_report.name);
  return names;
}

// Returns "markov" for "markov:order=2#2".
std::string bare_name(const std::string& name) {
  return admission::without_number(name).substr(0, name.find(':', 1));
}

std::vector<std::string> names_to_hide(const store::Setup& setup) {
  const auto shipped_bots = admission::Catalogue::beside_program().names(admission::Kind::bot);
  auto names = names_in_the_folder(setup);
  const auto add = [&](const std::string& name, bool was_compiled) {
    const bool is_shipped = !was_compiled && std::ranges::count(shipped_bots, bare_name(name)) > 0;
    if (!is_shipped && setup.entry_report_of(name) == nullptr) names.push_back(name);
  };
  for (const auto& entrant : setup.field) add(entrant.name, entrant.content != entrant.plugin);
  for (const auto& rejected : setup.rejected)
    add(rejected.name, rejected.verdict == name_of(sim::Verdict::compile_error));
  return names;
}

// Returns " ann vs bob db " for "Ann-vs-Bob.db".
std::string spaced_words(const std::string& text) {
  std::string words = " ";
  for (const unsigned char letter : folded(text) + " ") {
    if (letter >= 0x80 || std::isalnum(letter) != 0) {
      words += static_cast<char>(letter);
    } else if (words.back() != ' ') {
      words += ' ';
    }
  }
  return words;
}

bool mentions_any(const std::string& text, const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [&, words = spaced_words(text)](const std::string& name) {
    const auto wanted = spaced_words(bare_name(name));
    return wanted == " " ? text.find(name) != text.npos : words.find(wanted) != words.npos;
  });
}

}  // namespace

std::map<std::string, std::string> pseudonyms_of(const store::Setup& setup) {
  return pseudonyms_for(names_in_the_folder(setup), setup.seed);
}

void pseudonymise(runner::ContestResult& result) {
  auto& summary = result.summary;
  auto& setup = summary.setup;
  const auto names = names_to_hide(setup);
  if (mentions_any(setup.name, names)) setup.name.clear();
  if (mentions_any(result.file.string(), names)) result.file = "(a path with a name in it)";
  if (!result.warnings.empty()) {
    result.warnings = {
        fmt::format("{} could name students. Run it without --pseudonyms to read on.",
                    counted(std::ssize(result.warnings), "warning"))};
  }

  const auto pseudonyms = pseudonyms_for(names, setup.seed);
  const auto rename = [&](std::string& name) {
    if (const auto found = pseudonyms.find(name); found != pseudonyms.end()) name = found->second;
  };
  for (auto& entrant : setup.field) {
    rename(entrant.name);
    if (entrant.nondeterminism) entrant.nondeterminism->clear();
  }
  for (auto& standing : summary.standings) rename(standing.name);
  for (auto* findings : {&setup.rejected, &summary.first_forfeits, &summary.nondeterministic}) {
    for (auto& finding : *findings) {
      rename(finding.name);
      finding.detail = "The details are left out.";
    }
    std::ranges::sort(*findings, {}, &store::Finding::name);
  }
  setup.entry_reports.clear();

  // Entrants with the same rank were in the order of their real names, so they are sorted again.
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

}  // namespace arena::views
