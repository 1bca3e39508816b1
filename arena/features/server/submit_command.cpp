// `arena submit`: sends a bot to a server, and waits for the verdict.
#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "engine/admission/contents.hpp"
#include "features/server/contest_state.hpp"
#include "features/server/feature.hpp"
#include "features/server/http_client.hpp"
#include "features/server/limits.hpp"
#include "views/findings.hpp"

namespace arena::server {
namespace {

using cli::ExitStatus;
using views::Json;

constexpr const char* submit_examples = R"(Examples:
  arena submit my_bot/ --to 'https://arena.example.org/team#token=...'
  arena submit my_bot.c                      with ARENA_SERVER and ARENA_TOKEN set

It waits for the verdict. After a bad one, your last good bot stays in play.)";

struct SubmitOptions {
  std::vector<std::string> bots;
  std::optional<std::string> to;
};

struct UploadStatus {
  std::string team;
  std::int64_t number = 0;
  std::string verdict;
  std::string detail;
  std::string compiler_warnings;
  std::optional<std::int64_t> in_play;  // the number of the team's upload that is in play
  bool after_freeze = false;
  int failed_checks = 0;
};

struct SubmitTarget {
  Url server;
  std::string token;
};

// A server loses nothing when it restarts, so the client waits for it this long.
constexpr auto restart_timeout = std::chrono::minutes(1);
constexpr int max_failed_checks = 4;

// Returns the files that `arena check` would use. Other files in the bot's folder are not sent.
Files files_to_send(const std::filesystem::path& bot) {
  admission::require_path({bot, ""});
  return at_origin(printable(bot.string()), [&]() -> Files {
    try {
      const auto contents = admission::contents_at(bot, compile::Wanted::bot);
      auto files = contents.data;
      if (!contents.sources) {
        // With data, the library keeps its place among those files.
        const auto name =
            files.empty() ? contents.library.filename() : contents.library.lexically_relative(bot);
        files[name] = read_file(contents.library, max_upload_size);
        return files;
      }
      files.insert(contents.sources->files.begin(), contents.sources->files.end());
      // Other possible bots in the folder are sent too. The server knows the game, so it can tell
      // whether they are the same bot.
      for (const auto& rival : contents.prebuilt_libraries)
        files[rival.lexically_relative(bot)] = read_file(rival, max_upload_size);
      return files;
    } catch (const plugin::Refusal& refusal) {
      throw InputError(refusal.what());
    }
  });
}

bool is_unreachable(const HttpReply& reply) { return reply.status == 0 || reply.status >= 502; }

UploadStatus parse_status(const HttpReply& reply, const Url& server) {
  const auto json = Json::parse(reply.body, nullptr, /*allow_exceptions=*/false);
  if (const auto error = json.find("error"); error != json.end() && error->is_string()) {
    const auto message = fmt::format("the server refuses: {}", error->get<std::string>());
    if (reply.status >= 500) throw MachineError(message);
    throw InputError(message);
  }
  if (is_unreachable(reply)) {
    throw MachineError(fmt::format(
        "{} cannot be reached ({}). Check the address and the network, and try again.",
        server.text(), reply.status == 0 ? reply.body : fmt::format("status {}", reply.status)));
  }
  try {
    const auto& verdict = json.at("verdict");
    const auto& in_play = json.at("number_in_play");
    return {json.at("name"),
            json.at("number"),
            verdict.is_null() ? "" : verdict.get<std::string>(),
            json.at("detail"),
            json.at("compiler_warnings"),
            in_play.is_null() ? std::nullopt : std::optional(in_play.get<std::int64_t>()),
            json.at("after_freeze"),
            json.value("failed_checks", 0)};
  } catch (const Json::exception&) {
    throw InputError(fmt::format(
        "{} does not answer as an arena does (status {}). {}", server.text(), reply.status,
        reply.status == 413 ? "Its proxy takes no upload of this size: tell the organiser."
                            : "Check the address, and whether it starts with https://."));
  }
}

// `server` may be a team's link, which also holds the token.
SubmitTarget target_of(const std::string& server, const std::string& token) {
  if (trimmed(server).empty())
    throw InputError("--to", "name the server: give your team's link here, or in ARENA_SERVER.");
  SubmitTarget target{at_origin("--to", [&] { return parse_url(server); }),
                      std::string(trimmed(token))};
  if (auto& path = target.server.path; path.ends_with("/team/")) path.resize(path.size() - 5);
  constexpr std::string_view mark = "#token=";
  if (const auto at = server.find(mark); at != server.npos)
    target.token = trimmed(std::string_view(server).substr(at + mark.size()));
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0; };
  if (target.token.empty() || !std::ranges::all_of(target.token, is_plain)) {
    throw InputError(
        "there is no token, or it is garbled. Give your team's whole link after --to, "
        "or the token in ARENA_TOKEN.");
  }
  return target;
}

// Throws InputError if the server refuses the upload, and MachineError if the server fails or
// cannot be reached.
UploadStatus submit(const std::filesystem::path& bot, const SubmitTarget& target,
                    cli::Console& console) {
  using namespace std::chrono;
  const auto files = files_to_send(bot);
  HttpClient client(target.server, target.token);
  auto upload = parse_status(client.request("api/upload", files), target.server);
  console.print_note(
      fmt::format("The server has it as upload {}, and is checking it.", upload.number));
  auto last_reply = steady_clock::now();
  for (milliseconds pause(50); upload.verdict.empty(); pause = std::min(pause + 10ms, 1000ms)) {
    std::this_thread::sleep_for(pause);
    const auto reply = client.request(fmt::format("api/upload?number={}", upload.number));
    const bool is_busy = is_unreachable(reply) || reply.status == 429;
    if (is_busy && steady_clock::now() < last_reply + restart_timeout) continue;
    upload = parse_status(reply, target.server);
    last_reply = steady_clock::now();
    if (upload.verdict.empty() && upload.failed_checks >= max_failed_checks) {
      throw MachineError(fmt::format(
          "the server has upload {}, but cannot check it at the moment. It keeps trying, and your "
          "team's page will show the verdict. Tell the organiser.",
          upload.number));
    }
  }
  return upload;
}

std::string status_text(const UploadStatus& upload, const views::Palette& palette) {
  auto text = views::finding_text({upload.team, upload.verdict, upload.detail}, palette);
  if (!upload.compiler_warnings.empty())
    text += fmt::format("  {}\n", printable_lines(trimmed(upload.compiler_warnings), "\n  "));
  if (!upload.in_play) return text + "Your team has no bot in play yet.\n";
  text += fmt::format("Upload {} {} in play.\n", *upload.in_play,
                      *upload.in_play < upload.number ? "stays" : "is");
  if (upload.after_freeze)
    text += "The entries for the finals are frozen, so this is for practice.\n";
  return text;
}

Json status_json(const UploadStatus& upload) {
  return {{"name", upload.team},
          {"number", upload.number},
          {"verdict", upload.verdict},
          {"detail", upload.detail},
          {"compiler_warnings", upload.compiler_warnings},
          {"number_in_play", views::or_null(upload.in_play)},
          {"after_freeze", upload.after_freeze}};
}

ExitStatus run_submit(const SubmitOptions& options, cli::Context& context) {
  cli::require_operands(options.bots, 0, 1, "one bot. If it has several files, name their folder.");
  const auto target = target_of(options.to.value_or(cli::environment("ARENA_SERVER")),
                                cli::environment("ARENA_TOKEN"));
  const auto upload =
      submit(options.bots.empty() ? "./" : options.bots.front(), target, context.console);
  context.print(upload, status_json, status_text);
  if (upload.verdict == not_checked) return ExitStatus::machine_fault;
  return upload.verdict == name_of(sim::Verdict::ok) ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace

void add_submit_command(cli::CommandLine& line) {
  auto& command = line.add("submit", "Upload a bot to a served contest", submit_examples);
  auto& options = command.runs(run_submit);
  command.operands("BOT", "A source file, a library, a folder or an archive (default: this folder)",
                   options.bots);
  command.option("--to", "URL",
                 "Your team's link, or the server's address (default: $ARENA_SERVER)", options.to);
}

}  // namespace arena::server
