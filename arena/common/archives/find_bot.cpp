#include "common/archives/find_bot.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/versions.hpp"
#include "engine/admission/contents.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::archives {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_file_name = 255;

struct Piece : HandedFile {
  std::string code{};  // decoded
  bool has_entry_line = false;
};

bool lies_within(const fs::path& path, const fs::path& folder) {
  return folder.empty() || path.native().starts_with(folder.native() + "/");
}

bool is_linux_library(const Piece& piece) {
  return piece.bytes && extension_of(piece.path) == ".so";
}
bool is_source(const Piece& piece) { return piece.bytes && plugin::is_source_name(piece.path); }

Hash hash_of_file(const std::string& bytes) { return Hasher("file").text(bytes).finish(); }

class BotFinder {
 public:
  BotFinder(std::vector<HandedFile> files, std::string upload) : upload_(std::move(upload)) {
    for (auto& file : files) {
      all_paths_.insert(file.path);
      if (file.bytes && !file.late) found_.on_time.insert(hash_of_file(*file.bytes));
      pieces_.push_back({std::move(file)});
    }
  }

  FoundBot find() {
    pass_over("clutter", [](const Piece& piece) { return lies_in_clutter(piece.path); });
    read_code();
    keep_latest_uploads();
    try {
      choose();
    } catch (const Problem& problem) {
      found_.problem = problem;
    }
    collect();
    return std::move(found_);
  }

 private:
  template <class Test>
  void pass_over(const char* reason, Test test) {
    std::erase_if(pieces_, [&](const Piece& piece) {
      if (!test(piece)) return false;
      found_.passed_over.push_back({piece.shown, reason});
      return true;
    });
  }

  template <class Test>
  std::vector<const Piece*> those(Test test) const {
    std::vector<const Piece*> found;
    for (const auto& piece : pieces_) {
      if (test(piece)) found.push_back(&piece);
    }
    return found;
  }

  void read_code() {
    const bool has_source = std::ranges::any_of(pieces_, is_source);
    for (auto& piece : pieces_) {
      // Notepad saves bot.c as bot.c.txt.
      const auto path = extension_of(piece.path) == ".txt"
                            ? piece.path.parent_path() / piece.path.stem()
                            : piece.path;
      if (!piece.bytes || !is_code_name(path)) continue;
      piece.code = plain_text(decode_text(*piece.bytes).text);
      piece.has_entry_line =
          compile::outline_of(piece.code, compile::language_of(path) == compile::Language::rust)
              .exports_bot;
      if (!has_source || piece.has_entry_line) piece.path = path;
      // It was built in place, so this is no build folder.
      if (piece.has_entry_line) all_paths_.erase(path.parent_path() / "CMakeCache.txt");
      note_names_in(piece.code);
    }
  }

  // Whatever ends a quoted path, as in an #include.
  void note_names_in(std::string_view code) {
    for (auto end = code.find('"'); end != code.npos; end = code.find('"', end + 1)) {
      auto before = code.substr(0, end);
      if (before.ends_with('\\')) before.remove_suffix(1);
      const auto name = before.substr(before.find_last_of("\"/\\\n") + 1);
      if (name.size() <= longest_file_name && name.find('.') != name.npos)
        named_.insert(lower_case(name));
    }
  }

  bool is_named(const Piece& piece) const {
    return named_.contains(lower_case(piece.path.filename().string()));
  }

  // A number that a source spells out is the student's own, and no version.
  void keep_latest_uploads() {
    const auto is_own = [&](const std::string& name) { return named_.contains(lower_case(name)); };
    std::map<const Piece*, Upload> uploads;
    for (const auto& piece : pieces_) {
      if (!piece.file_id.empty()) uploads[&piece] = upload_of(piece.path, piece.file_id, is_own);
    }
    pass_over("an earlier version", [&](const Piece& piece) {
      return uploads.contains(&piece) && std::ranges::any_of(uploads, [&](const auto& other) {
               return is_replaced_by(uploads.at(&piece), other.second);
             });
    });
    for (auto& piece : pieces_) {
      if (uploads.contains(&piece)) piece.path = uploads.at(&piece).name;
    }
  }

  // `by_marks` counts the files that build tools leave, and not only folders' names.
  bool is_aside(const Piece& piece, bool by_marks) const {
    for (auto folder = piece.path.parent_path(); !folder.empty(); folder = folder.parent_path()) {
      if (compile::is_set_aside(
              folder, [&](const fs::path& mark) { return by_marks && all_paths_.contains(mark); }))
        return true;
    }
    return false;
  }

  void choose() {
    // A project that was built in place has those files beside its own sources.
    const bool by_marks = std::ranges::any_of(
        pieces_, [&](const Piece& piece) { return is_source(piece) && !is_aside(piece, true); });
    pass_over("built, or the starter's kit", [&](const Piece& piece) {
      return !is_linux_library(piece) && is_aside(piece, by_marks);
    });
    if (const auto links = those([](const Piece& piece) { return piece.is_link; });
        !links.empty()) {
      throw Problem{
          Problem::Kind::refused, links[0]->shown,
          "The file is a link, or cannot be opened. Nothing was taken: hand in the file itself."};
    }
    const bool has_bot = std::ranges::any_of(pieces_, &Piece::has_entry_line);
    if (!has_bot && std::ranges::any_of(pieces_, is_linux_library)) return choose_library();
    // Without an entry line it is an entry all the same, so that the compiler explains what is
    // wrong.
    if (std::ranges::none_of(pieces_, is_source)) throw no_source();
    pass_over("no part of the bot", [&](const Piece& piece) {
      // The check finds out whether a library is the same bot as the sources, and asks if not.
      if (is_linux_library(piece))
        return is_aside(piece, by_marks) || !admission::is_bot_library(*piece.bytes);
      return !piece.bytes || !(is_code_name(piece.path) || is_named(piece));
    });
    merge_copies();
  }

  void choose_library() {
    pass_over("no part of the bot", std::not_fn(is_linux_library));
    const auto& first = pieces_.front();
    pass_over("a copy",
              [&](const Piece& piece) { return &piece != &first && piece.bytes == first.bytes; });
    if (pieces_.size() > 1) throw two_candidates(those(is_linux_library));
  }

  // A project is often there twice: zipped, and beside its zip.
  void merge_copies() {
    const auto roots =
        those([](const Piece& piece) { return is_source(piece) && piece.has_entry_line; });
    if (roots.size() < 2) return;
    if (std::ranges::any_of(roots, [&](const Piece* root) { return root->code != roots[0]->code; }))
      throw two_candidates(roots);
    const auto* kept = roots[0];
    std::map<fs::path, int> sizes;
    for (const auto& piece : pieces_) ++sizes[piece.path.parent_path()];
    std::set<fs::path> homes;
    for (const auto* root : roots) {
      homes.insert(root->path.parent_path());
      if (sizes[root->path.parent_path()] > sizes[kept->path.parent_path()]) kept = root;
    }
    // Each file by its path from the nearest copy of the bot's, those of the kept one first.
    std::map<fs::path, const Piece*> originals;
    std::set<const Piece*> copies(roots.begin(), roots.end());
    copies.erase(kept);
    for (const bool of_kept : {true, false}) {
      for (const auto& piece : pieces_) {
        auto home = piece.path.parent_path();
        while (!home.empty() && !homes.contains(home)) home = home.parent_path();
        if ((home == kept->path.parent_path()) != of_kept || copies.contains(&piece)) continue;
        const auto* original =
            originals.emplace(("." / piece.path).lexically_relative("." / home), &piece)
                .first->second;
        if (original == &piece) continue;
        if (piece.code.empty() ? piece.bytes != original->bytes : piece.code != original->code)
          throw two_candidates({original, &piece});
        copies.insert(&piece);
      }
    }
    pass_over("a copy", [&](const Piece& piece) { return copies.contains(&piece); });
  }

  static std::string names_of(const std::vector<const Piece*>& pieces) {
    std::vector<std::string> names;
    names.reserve(pieces.size());
    for (const auto* piece : pieces) names.push_back('"' + printable(piece->shown) + '"');
    return listed(names, 5);
  }

  Problem no_source() const {
    const auto all = those([](const Piece&) { return true; });
    return {Problem::Kind::no_source, upload_,
            "There is no source" + (all.empty() ? "" : ", only " + names_of(all)) +
                ". A bot is a .c, .cpp or .rs file, or a Linux .so."};
  }

  static Problem two_candidates(const std::vector<const Piece*>& pieces) {
    return {Problem::Kind::two_candidates, pieces[0]->shown,
            "There are " + (pieces.size() == 2 ? "two" : grouped(std::ssize(pieces))) +
                " candidates for the bot, and they differ: " + names_of(pieces) + "."};
  }

  // Without the folders that all have in common.
  void collect() {
    if (found_.problem && found_.problem->kind != Problem::Kind::two_candidates) {
      return pass_over("not taken", [](const Piece&) { return true; });
    }
    auto common = pieces_.front().path.parent_path();
    for (const auto& piece : pieces_) {
      while (!lies_within(piece.path, common)) common = common.parent_path();
    }
    std::map<std::string, const Piece*> placed;
    for (const auto& piece : pieces_) {
      auto name = piece.path.native().substr(common.empty() ? 0 : common.native().size() + 1);
      if (const auto* other = placed.emplace(name, &piece).first->second; other != &piece) {
        // An archive can hold one path twice.
        if (other->bytes != piece.bytes && !found_.problem)
          found_.problem = two_candidates({other, &piece});
        if (other->bytes != piece.bytes)
          name = "again-" + std::to_string(found_.files.size()) + "/" + name;
      }
      if (piece.has_entry_line && std::ranges::count(name, '/') >= compile::deepest_folder &&
          !found_.problem) {
        found_.problem = {Problem::Kind::refused, piece.shown,
                          "The bot lies deeper than the limit of " +
                              counted(compile::deepest_folder - 1, "folder") +
                              " below its other files. Hand in its own files alone."};
      }
      found_.files[name] = piece.bytes.value();
      found_.taken.push_back(piece.shown);
    }
  }

  std::string upload_;
  std::list<Piece> pieces_;  // so that each stays where it is
  std::set<fs::path> all_paths_;
  std::set<std::string> named_;  // in lower case
  FoundBot found_;
};

}  // namespace

bool FoundBot::came_on_time(const Files& bot) const {
  return !bot.empty() && std::ranges::all_of(bot, [&](const auto& file) {
    return on_time.contains(hash_of_file(file.second));
  });
}

FoundBot find_bot(std::vector<HandedFile> files, const std::string& upload) {
  return BotFinder(std::move(files), upload).find();
}

std::string mark_of(const FoundBot& found) {
  Hasher hasher("handed in");
  hasher.text(found.problem ? found.problem->file + found.problem->detail : "");
  for (const auto& [name, bytes] : found.files) hasher.text(name).text(bytes);
  return hex(hasher.finish());
}

}  // namespace arena::archives
