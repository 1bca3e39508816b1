#include "features/server/upload_check.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/find_bot.hpp"
#include "engine/runner/check.hpp"
#include "engine/runner/contest_setup.hpp"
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

archives::FoundBot find_uploaded_bot(const Files& files, const admission::Catalogue& catalogue) {
  archives::Submission submission(catalogue.unpacker());
  UploadedFiles upload(files);
  while (const auto member = upload.next()) submission.add(upload, *member, {member->path});
  if (submission.refusal()) return {{}, submission.refusal()};
  return archives::find_bot(submission.take_files(), "");
}

CheckResult unloadable(const std::string& detail) {
  return {std::string(name_of(sim::Verdict::unloadable)), detail};
}

// Removes the server's paths from a message, because they mean nothing on a team's machine.
std::string without_server_paths(std::string text, const ServerContext& context,
                                 const std::filesystem::path& work_folder) {
  boost::erase_all(text, (work_folder / "").string());
  const auto game =
      context.machine.catalogue.locate(admission::Kind::game, context.plan.game.value());
  if (!game.shipped)
    boost::replace_all(text, " --game " + shell_word(game.path.string() + game.parameters),
                       " --game " + shell_word(context.game_in_kit + game.parameters));
  return text;
}

CheckResult check_in(const std::filesystem::path& work_folder, const Files& bot,
                     const ServerContext& context) {
  // The folder is made first, so that a failure to make it is not blamed on the upload.
  std::filesystem::remove_all(work_folder);
  std::filesystem::create_directories(work_folder);
  try {
    write_files(work_folder, bot);
  } catch (const InputError&) {
    return unloadable(
        "Its files cannot be written under their names. Give them shorter, different ones.");
  }
  // If the machine is too busy to decide, the upload stays in the queue and does not block this
  // thread.
  auto machine = runner::without_waiting(context.machine);
  machine.parallelism.jobs = 1;
  const auto& plan = context.plan;
  const admission::TrialTerms terms{*context.rules, plan.limits};
  auto candidates = runner::load_bots({{"bot", work_folder}}, plan, terms, machine);
  auto& candidate = candidates.front();
  auto library = candidate.fault ? "" : candidate.contestant.program.library->bytes();
  if (!candidate.fault &&
      candidate.contestant.program.library->data().library_size() > max_library_size) {
    return unloadable(
        fmt::format("Its library is larger than the limit of {}. Put its tables into data files, "
                    "or have it build them when it loads.",
                    size_text(max_library_size)));
  }
  // This path appears in the command that reproduces a fault.
  candidate.entry.path = bot.size() == 1 ? bot.begin()->first : "./";
  runner::check_loaded(candidates, plan, terms, machine, [](const runner::Step& /*step*/) {});
  const auto finding = views::finding_of(candidate, plan.limits);
  const auto entry_report = runner::entry_report_of(candidate, context.ladder.game, terms);
  CheckResult result{finding.verdict, without_server_paths(finding.detail, context, work_folder),
                     without_server_paths(entry_report.compiler_warnings, context, work_folder),
                     entry_report.failed_game};
  if (!candidate.fault) result.accepted = {runner::entrant_of(candidate), std::move(library)};
  return result;
}

}  // namespace

CheckResult check_upload(const Files& files, const ServerContext& context,
                         const std::filesystem::path& work_folder) {
  auto found = find_uploaded_bot(files, context.machine.catalogue);
  // Try twice, because an archive also looks damaged if the machine kills the unpacking process.
  if (found.problem) found = find_uploaded_bot(files, context.machine.catalogue);
  if (const auto& problem = found.problem) {
    if (problem->kind == archives::Problem::Kind::two_candidates)
      return {std::string(name_of(sim::Verdict::ambiguous)), problem->detail};
    if (problem->kind != archives::Problem::Kind::refused) return unloadable(problem->detail);
    return unloadable(fmt::format("{}: {}", in_quotes(problem->file), problem->detail));
  }
  const auto clear = [](const std::filesystem::path* folder) {
    std::error_code ignored;
    std::filesystem::remove_all(*folder, ignored);
  };
  const std::unique_ptr<const std::filesystem::path, decltype(clear)> cleared(&work_folder, clear);
  return check_in(work_folder, found.files, context);
}

}  // namespace arena::server
