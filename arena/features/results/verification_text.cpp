#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/results/results_text.hpp"
#include "views/standings.hpp"

namespace arena::results {
namespace {

std::string disputes_text(const Disputes& disputes, const std::string& label) {
  std::string text;
  for (const auto& [number, names, detail] : disputes.first) {
    text += fmt::format("Game {}, {} against {}: {}\n  {}\n", number, printable(names[0]),
                        printable(names[1]), label, printable_lines(detail, "\n  "));
  }
  if (const auto rest = disputes.count - std::ssize(disputes.first); rest > 0) {
    text += "And " + grouped(rest) + " more.\n";
  }
  return text.empty() ? text : text + "\n";
}

}  // namespace

std::string as_text(const Verification& verification, const views::Palette& palette) {
  const auto& failed = verification.failed;
  const auto& unconfirmed = verification.unconfirmed;
  auto text = disputes_text(failed, palette.paint("does not follow", views::Ink::bad)) +
              disputes_text(unconfirmed, "unconfirmed");
  text += verification.passed()
              ? palette.paint("Verified", views::Ink::good)
              : palette.paint(failed.count > 0 ? "Not verified" : "Not complete", views::Ink::bad);
  text += fmt::format(": {} of {} follow from the rules, the seed and the bots.\n",
                      grouped(verification.games - failed.count - unconfirmed.count),
                      counted(verification.games, "game"));
  if (unconfirmed.count > 0) {
    text += "Unconfirmed: " + counted(unconfirmed.count, "game") +
            " with a timeout, which depends on the machine, or a nondeterministic bot.\n";
  }
  if (verification.missing > 0) {
    text += "Missing: at least " + counted(verification.missing, "game") +
            ". If the contest was interrupted, run it again to finish it.\n";
  }
  return text + views::omissions_text(verification.setup) +
         fmt::format("\nResults  {}\nDigest   {}\n", printable(verification.file.string()),
                     verification.digest);
}

}  // namespace arena::results
