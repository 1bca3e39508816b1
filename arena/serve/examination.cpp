#include "serve/examination.hpp"

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "classroom/find_bot.hpp"
#include "report/findings.hpp"
#include "run/check.hpp"
#include "run/field.hpp"
#include "serve/limits.hpp"

namespace arena::serve {
namespace {

class UploadedFiles : public classroom::Archive {
 public:
  explicit UploadedFiles(const starter::Files& files) : next_(files.begin()), end_(files.end()) {}

  std::optional<classroom::Member> next() override {
    if (next_ == end_) return std::nullopt;
    const auto& [path, bytes] = *next_++;
    return {{path, classroom::Member::Kind::file, bytes.size()}};
  }

  std::optional<std::string> read(std::uint64_t limit) override {
    const auto& bytes = std::prev(next_)->second;
    return bytes.size() <= limit ? std::optional(bytes) : std::nullopt;
  }

 private:
  starter::Files::const_iterator next_;
  starter::Files::const_iterator end_;
};

classroom::FoundBot bot_among(const starter::Files& files, const admission::Catalogue& catalogue) {
  classroom::Submission submission(catalogue.unpacker());
  UploadedFiles upload(files);
  while (const auto member = upload.next())
    submission.add(upload, *member, {.label = "", .inner = member->path});
  if (submission.refusal()) return {{}, submission.refusal()};
  return classroom::find_bot(submission.take_files(), "");
}

Judgement unloadable(const std::string& detail) {
  return {std::string(name_of(sim::Verdict::unloadable)), detail};
}

void replace_all(std::string& text, const std::string& old, const std::string& fresh) {
  for (auto at = text.find(old); at != text.npos; at = text.find(old, at + fresh.size()))
    text.replace(at, old.size(), fresh);
}

// The server's own paths mean nothing on a team's machine.
std::string for_the_team(std::string text, const Grounds& grounds,
                         const std::filesystem::path& bench) {
  replace_all(text, (bench / "").string(), "");
  const auto game =
      grounds.venue.catalogue.locate(admission::Kind::game, grounds.plan.game.value());
  if (!game.shipped)
    replace_all(text, " --game " + shell_word(game.path.string() + game.parameters),
                " --game " + shell_word(grounds.game_in_kit + game.parameters));
  return text;
}

Judgement examine_in(const std::filesystem::path& bench, const starter::Files& bot,
                     const Grounds& grounds) {
  // Apart from its files, so that a fault of the server's folder is not taken for the upload's.
  std::filesystem::remove_all(bench);
  std::filesystem::create_directories(bench);
  try {
    starter::write_files(bench, bot);
  } catch (const InputError&) {
    return unloadable(
        "Its files cannot be written under their names. Give them shorter, different ones.");
  }
  // An upload that is undecided stays in the queue.
  auto venue = run::without_waiting(grounds.venue);
  venue.pace.jobs = 1;
  const auto& plan = grounds.plan;
  const admission::TrialTerms terms{*grounds.rules, plan.limits};
  auto candidates = run::load_bots({{"bot", bench}}, plan, terms, venue);
  auto& candidate = candidates.front();
  auto library = candidate.fault ? "" : candidate.contestant.program.library->bytes();
  if (library.size() > largest_served_library) {
    return unloadable("Its library is larger than the limit of " +
                      size_text(largest_served_library) +
                      ". Have it build its tables when it loads.");
  }
  // For the command that shows a fault again.
  candidate.entry.path = bot.size() == 1 ? bot.begin()->first : "./";
  run::check_loaded(candidates, plan, terms, venue, [](auto...) {});
  const auto finding = report::finding_of(candidate, plan.limits);
  const auto dossier = run::dossier_of(candidate, grounds.ladder.game, terms);
  Judgement judgement{finding.verdict, for_the_team(finding.detail, grounds, bench),
                      for_the_team(dossier.compiler_warnings, grounds, bench), dossier.failed_game};
  if (!candidate.fault) judgement.admitted = {run::entrant_of(candidate), std::move(library)};
  return judgement;
}

}  // namespace

Judgement examine(const starter::Files& files, const Grounds& grounds,
                  const std::filesystem::path& bench) {
  auto found = bot_among(files, grounds.venue.catalogue);
  // An archive also looks damaged if the machine kills the process that unpacks it.
  if (found.problem) found = bot_among(files, grounds.venue.catalogue);
  if (const auto& problem = found.problem) {
    const bool names_it = problem->kind == classroom::Problem::Kind::refused;
    return unloadable((names_it ? in_quotes(problem->file) + ": " : "") + problem->detail);
  }
  const auto clear = [](const std::filesystem::path* folder) {
    std::error_code left;
    std::filesystem::remove_all(*folder, left);
  };
  const std::unique_ptr<const std::filesystem::path, decltype(clear)> cleared(&bench, clear);
  return examine_in(bench, found.files, grounds);
}

}  // namespace arena::serve
