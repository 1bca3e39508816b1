#include "features/server/submit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/catalogue.hpp"
#include "engine/admission/contents.hpp"
#include "features/server/http_client.hpp"
#include "features/server/json.hpp"
#include "features/server/limits.hpp"
#include "views/findings.hpp"
#include "views/json.hpp"

namespace arena::server {
namespace {

// A server that is restarted has lost nothing, so it is worth waiting for.
constexpr auto patience_for_a_restart = std::chrono::minutes(1);
constexpr int most_failed_checks = 4;

// What `arena check` would take of it, and nothing else that lies in the folder.
Files files_to_send(const std::filesystem::path& bot) {
  admission::require_path({bot, ""});
  return at_origin(printable(bot.string()), [&]() -> Files {
    try {
      const auto contents = admission::contents_at(bot, compile::Wanted::bot);
      if (!contents.sources)
        return {{contents.library.filename(), read_file(contents.library, largest_served_library)}};
      auto files = contents.sources->files;
      // The server knows the game, so it can tell whether these are the same bot.
      for (const auto& rival : contents.rivals)
        files[rival.lexically_relative(bot)] = read_file(rival, largest_served_library);
      return files;
    } catch (const plugin::Refusal& refusal) {
      throw InputError(refusal.what());
    }
  });
}

bool is_unreachable(const HttpReply& answer) { return answer.status == 0 || answer.status >= 502; }

Receipt receipt_in(const HttpReply& answer, const Url& server) {
  const auto json = Json::parse(answer.body, nullptr, /*allow_exceptions=*/false);
  if (const auto error = json.find("error"); error != json.end() && error->is_string()) {
    const auto message = "the server refuses: " + error->get<std::string>();
    if (answer.status >= 500) throw MachineError(message);
    throw InputError(message);
  }
  if (is_unreachable(answer)) {
    throw MachineError(
        server.text() + " cannot be reached (" +
        (answer.status == 0 ? answer.body : "status " + std::to_string(answer.status)) +
        "). Check the address and the network, and try again.");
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
    throw InputError(server.text() + " does not answer as an arena does (status " +
                     std::to_string(answer.status) + "). " +
                     (answer.status == 413
                          ? "Its proxy takes no upload of this size: tell the organiser."
                          : "Check the address, and whether it starts with https://."));
  }
}

}  // namespace

Addressee addressee_of(const std::string& server, const std::string& token) {
  if (trimmed(server).empty())
    throw InputError("--to", "name the server: give your team's link here, or in ARENA_SERVER.");
  Addressee addressee{at_origin("--to", [&] { return parse_url(server); }),
                      std::string(trimmed(token))};
  if (auto& path = addressee.server.path; path.ends_with("/team/")) path.resize(path.size() - 5);
  constexpr std::string_view mark = "#token=";
  if (const auto at = server.find(mark); at != server.npos)
    addressee.token = trimmed(std::string_view(server).substr(at + mark.size()));
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0; };
  if (addressee.token.empty() || !std::ranges::all_of(addressee.token, is_plain)) {
    throw InputError(
        "there is no token, or it is garbled. Give your team's whole link after --to, "
        "or the token in ARENA_TOKEN.");
  }
  return addressee;
}

Receipt submit(const std::filesystem::path& bot, const Addressee& addressee,
               const std::function<void(std::int64_t)>& received) {
  using namespace std::chrono;
  const auto files = files_to_send(bot);
  HttpClient client(addressee.server, addressee.token);
  auto receipt = receipt_in(client.request("api/upload", files), addressee.server);
  received(receipt.number);
  auto heard = steady_clock::now();
  for (milliseconds pause(50); receipt.verdict.empty(); pause = std::min(pause + 10ms, 1000ms)) {
    std::this_thread::sleep_for(pause);
    const auto answer = client.request("api/upload?number=" + std::to_string(receipt.number));
    const bool is_busy = is_unreachable(answer) || answer.status == 429;
    if (is_busy && steady_clock::now() < heard + patience_for_a_restart) continue;
    receipt = receipt_in(answer, addressee.server);
    heard = steady_clock::now();
    if (receipt.verdict.empty() && receipt.failed_checks >= most_failed_checks) {
      throw MachineError(fmt::format(
          "the server has upload {}, but cannot check it at the moment. It keeps trying, and your "
          "team's page will show the verdict. Tell the organiser.",
          receipt.number));
    }
  }
  return receipt;
}

std::string receipt_text(const Receipt& receipt, const views::Palette& palette) {
  auto text = views::finding_text({receipt.team, receipt.verdict, receipt.detail}, palette);
  if (!receipt.compiler_warnings.empty())
    text += "  " + printable_lines(trimmed(receipt.compiler_warnings), "\n  ") + "\n";
  if (!receipt.in_play) return text + "Your team has no bot in play yet.\n";
  text += "Upload " + std::to_string(*receipt.in_play) +
          (*receipt.in_play < receipt.number ? " stays in play.\n" : " is in play.\n");
  return receipt.after_freeze
             ? text + "The entries for the finals are frozen, so this is for practice.\n"
             : text;
}

views::Json receipt_json(const Receipt& receipt) {
  return {{"name", receipt.team},
          {"number", receipt.number},
          {"verdict", receipt.verdict},
          {"detail", receipt.detail},
          {"compiler_warnings", receipt.compiler_warnings},
          {"number_in_play", receipt.in_play ? Json(*receipt.in_play) : Json()},
          {"after_freeze", receipt.after_freeze}};
}

}  // namespace arena::server
