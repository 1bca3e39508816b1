#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/text.hpp"

namespace arena::starter {

std::string views::as_text(const starters::Written& written, const views::Palette& palette) {
  const auto& [folder, starter] = written;
  auto text = "Wrote " + starter.what + ". Read " + printable((folder / "README.md").string()) +
              ", and edit " +
              palette.paint(printable((folder / starter.file_to_edit).string()), views::Ink::bold) +
              ".\nTo try it:\n\n";
  // `cd` would take a name that starts with a dash for a flag.
  const auto path = folder.string().starts_with('-') ? "." / folder : folder;
  if (path != ".") text += "  cd " + printable(shell_word(path.string())) + "\n";
  for (const auto& command : starter.next_commands) text += "  " + printable(command) + "\n";
  return text;
}

}  // namespace arena::starter
