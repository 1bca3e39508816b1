#include "features/server/examination.hpp"

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/find_bot.hpp"
#include "engine/runner/check.hpp"
#include "engine/runner/field.hpp"
#include "features/server/limits.hpp"
#include "views/findings.hpp"

namespace arena::server {
namespace {

class UploadedFiles : public archives::Archive {
 public:
  explicit UploadedFiles(const Files& files) : next_(files.begin()), end_(files.end()) {}

  std::optional<archives::Member> next() override {
    if (next_ == end_) return std::nullopt;
    const auto& [path, bytes] = *next_++;
    return {{path, archives::Member::Kind::file, bytes.size()}};
  }

  std::optional<std::string> read(std::uint64_t limit) override {
    const auto& bytes = std::prev(next_)->second;
    return bytes.size() <= limit ? std::optional(bytes) : std::nullopt;
  }

 private:
  Files::const_iterator next_;
  Files::const_iterator end_;
};

archives::FoundBot bot_among(const Files& files, const admission::Catalogue& catalogue) {
  archives::Submission submission(catalogue.unpacker());
  UploadedFiles upload(files);
  while (const auto member = upload.next()) submission.add(upload, *member, {member->path});
  if (submission.refusal()) return {{}, submission.refusal()};
  return archives::find_bot(submission.take_files(), "");
}

Judgement unloadable(const std::string& detail) {
  return {std::string(name_of(sim::Verdict::unloadable)), detail};
}

void replace_all(std::string& text, const std::string& old, const std::string& fresh) {
  for (auto at = text.find(old); at != text.npos; at = text.find(old, at + fresh.size()))
    text.replace(at, old.size(), fresh);
}

// The server's own paths mean nothing on a team's machine.
std::string for_the_team(std::string text, const ServerContext& context,
                         const std::filesystem::path& bench) {
  replace_all(text, (bench / "").string(), "");
  const auto game =
      context.machine.catalogue.locate(admission::Kind::game, context.plan.game.value());
  if (!game.shipped)
    replace_all(text, " --game " + shell_word(game.path.string() + game.parameters),
                " --game " + shell_word(context.game_in_kit + game.parameters));
  return text;
}

Judgement examine_in(const std::filesystem::path& bench, const Files& bot,
                     const ServerContext& context) {
  // Apart from its files, so that a fault of the server's folder is not taken for the upload's.
  std::filesystem::remove_all(bench);
  std::filesystem::create_directories(bench);
  try {
    write_files(bench, bot);
  } catch (const InputError&) {
    return unloadable(
        "Its files cannot be written under their names. Give them shorter, different ones.");
  }
  // An upload that is undecided stays in the queue.
  auto machine = runner::without_waiting(context.machine);
  machine.pace.jobs = 1;
  const auto& plan = context.plan;
  const admission::TrialTerms terms{*context.rules, plan.limits};
  auto candidates = runner::load_bots({{"bot", bench}}, plan, terms, machine);
  auto& candidate = candidates.front();
  auto library = candidate.fault ? "" : candidate.contestant.program.library->bytes();
  if (library.size() > largest_served_library) {
    return unloadable("Its library is larger than the limit of " +
                      size_text(largest_served_library) +
                      ". Have it build its tables when it loads.");
  }
  // For the command that shows a fault again.
  candidate.entry.path = bot.size() == 1 ? bot.begin()->first : "./";
  runner::check_loaded(candidates, plan, terms, machine, [](auto...) {});
  const auto finding = views::finding_of(candidate, plan.limits);
  const auto entry_report = runner::entry_report_of(candidate, context.ladder.game, terms);
  Judgement judgement{finding.verdict, for_the_team(finding.detail, context, bench),
                      for_the_team(entry_report.compiler_warnings, context, bench),
                      entry_report.failed_game};
  if (!candidate.fault) judgement.admitted = {runner::entrant_of(candidate), std::move(library)};
  return judgement;
}

}  // namespace

Judgement examine(const Files& files, const ServerContext& context,
                  const std::filesystem::path& bench) {
  auto found = bot_among(files, context.machine.catalogue);
  // An archive also looks damaged if the machine kills the process that unpacks it.
  if (found.problem) found = bot_among(files, context.machine.catalogue);
  if (const auto& problem = found.problem) {
    const bool names_it = problem->kind == archives::Problem::Kind::refused;
    return unloadable((names_it ? in_quotes(problem->file) + ": " : "") + problem->detail);
  }
  const auto clear = [](const std::filesystem::path* folder) {
    std::error_code left;
    std::filesystem::remove_all(*folder, left);
  };
  const std::unique_ptr<const std::filesystem::path, decltype(clear)> cleared(&bench, clear);
  return examine_in(bench, found.files, context);
}

}  // namespace arena::server
