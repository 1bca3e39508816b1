#include "report/findings.hpp"

#include "base/unicode.hpp"
#include "report/text.hpp"

namespace arena::report {

store::Finding finding_of(const std::string& name, const sim::Fault& fault) {
  return {name, std::string(name_of(fault.verdict)), fault.account()};
}

store::Finding finding_of(const admission::Candidate& candidate) {
  if (candidate.fault) return finding_of(candidate.entry.name, *candidate.fault);
  const auto& appetite = candidate.contestant.appetite;
  std::string detail =
      appetite ? "It loads, plays legally, is deterministic and keeps to its limits." : "It loads.";
  if (appetite && appetite->sharing == referee::Sharing::unsafe) {
    detail +=
        "\nIt seems to use global or static variables. That is legal, but it needs a process for "
        "each game."
        "\nFor faster matches, keep all that it remembers in its state or class.";
  }
  return finding_of(candidate.entry.name, {sim::Verdict::ok, detail});
}

std::string finding_text(const store::Finding& finding, const Palette& palette) {
  const auto ink = finding.verdict == name_of(sim::Verdict::ok) ? Ink::good : Ink::bad;
  return palette.paint(printable(finding.name), Ink::bold) + ": " +
         palette.paint(printable(finding.verdict), ink) + "\n  " +
         printable_lines(finding.detail, "\n  ") + "\n";
}

std::string as_text(std::span<const admission::Candidate> checked, const Palette& palette) {
  std::string text;
  for (const auto& candidate : checked) text += finding_text(finding_of(candidate), palette);
  return text;
}

}  // namespace arena::report
