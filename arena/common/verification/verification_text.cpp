// What a command prints about a verification.
#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/verification/verification.hpp"
#include "views/seats.hpp"
#include "views/standings.hpp"

namespace arena::verification {
namespace {

std::string disputes_text(const Disputes& disputes, const std::string& label) {
  std::string text;
  for (const auto& [number, names, detail] : disputes.first) {
    text += fmt::format("Game {}, {}: {}\n  {}\n", number, printable(views::versus(names)), label,
                        printable_lines(detail, "\n  "));
  }
  if (const auto rest = disputes.count - std::ssize(disputes.first); rest > 0) {
    text += fmt::format("And {} more.\n", grouped(rest));
  }
  return text.empty() ? text : text + "\n";
}

views::Json json_of(const Disputes& disputes) {
  return views::json_array(disputes.first, [](const DisputedGame& game) {
    views::Json json = {{"game", game.number}};
    for (std::size_t seat = 0; seat < game.names.size(); ++seat)
      json[views::seat_names[seat]] = game.names[seat];
    json["detail"] = game.detail;
    return json;
  });
}

}  // namespace

std::string as_text(const Verification& verification, const views::Palette& palette) {
  const auto& failed = verification.failed;
  const auto& unconfirmed = verification.unconfirmed;
  auto text = disputes_text(failed, palette.paint("does not follow", views::TextStyle::bad)) +
              disputes_text(unconfirmed, "unconfirmed");
  text += verification.passed() ? palette.paint("Verified", views::TextStyle::good)
                                : palette.paint(failed.count > 0 ? "Not verified" : "Not complete",
                                                views::TextStyle::bad);
  text += fmt::format(": {} of {} follow from the rules, the seed and the bots.\n",
                      grouped(verification.games - failed.count - unconfirmed.count),
                      counted(verification.games, "game"));
  if (unconfirmed.count > 0) {
    text += fmt::format(
        "Unconfirmed: {} with a timeout, which depends on the machine, or a nondeterministic "
        "bot.\n",
        counted(unconfirmed.count, "game"));
  }
  if (verification.missing > 0) {
    text += fmt::format(
        "Missing: at least {}. If the contest was interrupted, run it again to finish it.\n",
        counted(verification.missing, "game"));
  }
  return text + views::omissions_text(verification.setup) +
         fmt::format("\nResults  {}\nDigest   {}\n", printable(verification.file.string()),
                     verification.digest);
}

views::Json as_json(const Verification& verification) {
  return {{"verified", verification.passed()},
          {"games", verification.games},
          {"missing", verification.missing},
          {"failed", json_of(verification.failed)},
          {"unconfirmed", json_of(verification.unconfirmed)},
          {"withdrawn", verification.setup.withdrawn()},
          {"digest", verification.digest}};
}

}  // namespace arena::verification
