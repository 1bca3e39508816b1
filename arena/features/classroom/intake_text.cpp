#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/output.hpp"
#include "views/standings.hpp"

namespace arena::classroom {
namespace {

std::string entries_text(const IntakeResult& intake, const views::Palette& palette) {
  views::Table table({{"Entry", views::Align::left},
                      {"ID", views::Align::left},
                      {"Late", views::Align::left},
                      {"Now", views::Align::left},
                      {"From", views::Align::left}});
  bool any = false;
  for (const auto& entry : intake.entries) {
    if (entry.change != Change::added && entry.change != Change::changed) continue;
    any = true;
    auto from =
        cut_to_width(printable(std::filesystem::path(entry.files.at(0)).filename().string()), 60);
    if (entry.files.size() > 1)
      from += fmt::format(" and {} more", grouped(std::ssize(entry.files) - 1));
    table.add({{views::short_name(entry.name)},
               {views::short_name(entry.id)},
               {entry.late ? "late" : ""},
               {name_of(entry.change)},
               {from}});
  }
  return any ? table.text(palette) + "\n" : "";
}

std::string changes_text(const IntakeResult& intake) {
  std::vector<std::string> parts;
  for (const auto change : {Change::added, Change::changed, Change::unchanged, Change::kept}) {
    const auto count = std::ranges::count(intake.entries, change, &ImportedEntry::change);
    if (count > 0) parts.push_back(grouped(count) + " " + name_of(change));
  }
  return parts.empty() ? "" : fmt::format(" ({})", joined(parts, ", "));
}

}  // namespace

std::string as_text(const IntakeResult& intake, const views::Palette& palette) {
  constexpr std::size_t most_shown = 500;
  auto text = entries_text(intake, palette);
  for (const auto& problem :
       std::span(intake.problems).first(std::min(most_shown, intake.problems.size()))) {
    text +=
        fmt::format("{}: {}\n  {}\n\n", palette.paint(printable(problem.file), views::Ink::bold),
                    palette.paint(name_of(problem.kind), views::Ink::bad),
                    printable_lines(problem.detail, "\n  "));
  }
  text += fmt::format("Entries   {} in {}{}\n", grouped(std::ssize(intake.entries)),
                      printable(intake.folder.string()), changes_text(intake));
  text += fmt::format("Problems  {}{}\n", grouped(std::ssize(intake.problems)),
                      intake.problems.size() > most_shown ? "; --json lists all" : "");
  if (intake.passed_over.empty()) return text;
  return text +
         fmt::format("Left out  {}, such as clutter and earlier versions; --json lists them\n",
                     counted(std::ssize(intake.passed_over), "file"));
}

}  // namespace arena::classroom
