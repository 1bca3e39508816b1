#include "common/archives/find_bot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/archives/ignored_folders.hpp"
#include "common/archives/versions.hpp"
#include "engine/admission/contents.hpp"
#include "engine/admission/data_files.hpp"
#include "engine/jail/compile/entry_files.hpp"
#include "engine/jail/compile/python_sources.hpp"
#include "engine/plugin/file_kind.hpp"

namespace arena::archives {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_name_length = 255;

struct File : SubmittedFile {
  std::string code{};  // decoded
  std::vector<std::string> includes{};
  bool has_entry_line = false;
  bool may_read_files = false;
};

bool is_within(const fs::path& path, const fs::path& folder) {
  return folder.empty() || path.native().starts_with(folder.native() + "/");
}

bool is_linux_library(const File& file) { return file.bytes && extension_of(file.path) == ".so"; }
bool is_source(const File& file) { return file.bytes && plugin::is_source_name(file.path); }

Hash hash_of_file(const std::string& bytes) { return Hasher("file").text(bytes).finish(); }

class BotFinder {
 public:
  BotFinder(std::vector<SubmittedFile> files, std::string upload) : upload_(std::move(upload)) {
    for (auto& submitted : files) {
      all_paths_.insert(submitted.path);
      if (submitted.bytes && !submitted.late) found_.on_time.insert(hash_of_file(*submitted.bytes));
      files_.push_back({std::move(submitted)});
    }
  }

  FoundBot find() {
    skip_files("clutter", [](const File& file) { return is_clutter_path(file.path); });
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
  void skip_files(const char* reason, Test test) {
    std::erase_if(files_, [&](const File& file) {
      if (!test(file)) return false;
      found_.passed_over.push_back({file.shown, reason});
      return true;
    });
  }

  template <class Test>
  std::vector<const File*> files_where(Test test) const {
    std::vector<const File*> found;
    for (const auto& file : files_) {
      if (test(file)) found.push_back(&file);
    }
    return found;
  }

  void read_code() {
    const bool has_source = std::ranges::any_of(files_, is_source);
    for (auto& file : files_) {
      // Notepad saves bot.c as bot.c.txt.
      const auto path = extension_of(file.path) == ".txt"
                            ? file.path.parent_path() / file.path.stem()
                            : file.path;
      if (!file.bytes || !is_code_name(path)) continue;
      file.code = plain_text(decode_text(*file.bytes).text);
      if (plugin::is_python_name(path)) {
        if (!has_source || compile::defines_choose(file.code)) file.path = path;
        continue;
      }
      const auto outline =
          compile::outline_of(file.code, compile::language_of(path) == compile::Language::rust);
      file.has_entry_line = outline.exports_bot;
      file.may_read_files = outline.may_read_files;
      for (const auto& include : outline.includes) file.includes.push_back(include.name);
      if (!has_source || file.has_entry_line) file.path = path;
      // A folder with the bot's source is not a build folder, even if CMake was run in it.
      if (file.has_entry_line) all_paths_.erase(path.parent_path() / "CMakeCache.txt");
      remember_names_in(file.code);
    }
  }

  // Remembers the file name at the end of each quoted path, such as in an #include.
  void remember_names_in(std::string_view code) {
    for (auto end = code.find('"'); end != code.npos; end = code.find('"', end + 1)) {
      auto before = code.substr(0, end);
      if (before.ends_with('\\')) before.remove_suffix(1);
      const auto name = before.substr(before.find_last_of("\"/\\\n") + 1);
      if (name.size() <= max_file_name_length && name.find('.') != name.npos)
        mentioned_.insert(lower_case(name));
    }
  }

  bool is_mentioned(const File& file) const {
    return mentioned_.contains(lower_case(file.path.filename().string()));
  }

  // If a source mentions a name such as "table-1.h", its number is not a version from Canvas.
  void keep_latest_uploads() {
    const auto is_own = [&](const std::string& name) {
      return mentioned_.contains(lower_case(name));
    };
    std::map<const File*, Upload> uploads;
    for (const auto& file : files_) {
      if (!file.file_id.empty()) uploads[&file] = upload_of(file.path, file.file_id, is_own);
    }
    skip_files("an earlier version", [&](const File& file) {
      return uploads.contains(&file) && std::ranges::any_of(uploads, [&](const auto& other) {
               return is_replaced_by(uploads.at(&file), other.second);
             });
    });
    for (auto& file : files_) {
      if (uploads.contains(&file)) file.path = uploads.at(&file).name;
    }
  }

  // Skips what is in a build folder or in the starter's kit, except libraries, and the headers that
  // a build has made for the sources.
  void skip_built_files(const IgnoredFolders& ignored) {
    std::set<fs::path> included;
    for (const auto* file : files_where([&](auto& one) { return !ignored.holds(one.path); })) {
      for (const auto& name : file->includes)
        included.insert((file->path.parent_path() / name).lexically_normal());
    }
    skip_files("built, or the starter's kit", [&](const File& file) {
      const auto folder = ignored.around(file.path);
      return folder && !is_linux_library(file) &&
             (folder->mark.empty() || !compile::is_header(file.path) ||
              !included.contains(file.path));
    });
  }

  // A link is never followed. So it is refused if the bot may need it, and else left out.
  void skip_links() {
    const bool may_have_data = std::ranges::any_of(files_, [](const File& file) {
      return file.may_read_files || (is_linux_library(file) && admission::needs_data(*file.bytes));
    });
    const bool has_bot = std::ranges::any_of(
        files_, [](const File& file) { return is_source(file) || is_linux_library(file); });
    for (const auto* link : files_where([](const File& file) { return file.is_link; })) {
      const auto& path = link->path;
      const auto next = all_paths_.upper_bound(path);
      if (!has_bot || is_code_name(path) || is_mentioned(*link) ||
          (may_have_data && path.has_extension() && admission::may_be_data(path, "")) ||
          (next != all_paths_.end() && is_within(*next, path))) {
        throw Problem{
            Problem::Kind::refused, link->shown,
            "The file is a link, or cannot be opened. Nothing was taken: hand in the file itself."};
      }
    }
    skip_files("no part of the bot", [](const File& file) { return file.is_link; });
  }

  void choose() {
    std::vector<fs::path> sources;
    for (const auto* file : files_where(is_source)) sources.push_back(file->path);
    const IgnoredFolders ignored(all_paths_, sources);
    skip_built_files(ignored);
    choose_python();
    skip_links();
    const bool has_bot = std::ranges::any_of(files_, &File::has_entry_line);
    if (!has_bot && std::ranges::any_of(files_, is_linux_library)) return choose_library();
    // Sources without an entry line are accepted, so that the compiler can explain what is wrong.
    if (std::ranges::none_of(files_, is_source)) throw no_source();
    if (std::ranges::any_of(files_, &File::may_read_files))
      find_data_folders(&File::has_entry_line);
    skip_files("no part of the bot", [&](const File& file) {
      // The check finds out whether a library is the same bot as the sources, and asks if not.
      if (is_linux_library(file))
        return ignored.holds(file.path) || !admission::is_bot_library(*file.bytes);
      return !file.bytes || !(is_code_name(file.path) || is_mentioned(file) || is_data(file));
    });
    merge_copies();
  }

  // Marks the main file of a Python bot, or else skips the Python files. Beside a compiled bot,
  // they are usually its author's tools.
  void choose_python() {
    const auto is_python = [](const File& file) {
      return file.bytes && plugin::is_python_name(file.path);
    };
    Files code;
    for (const auto* file : files_where(is_python)) code[file->path] = file->code;
    const bool has_compiled_bot = std::ranges::any_of(files_, [](const File& file) {
      return file.has_entry_line ||
             (is_linux_library(file) && admission::is_bot_library(*file.bytes));
    });
    const bool has_others = std::ranges::any_of(files_, [&](const File& file) {
      return (is_source(file) && !is_python(file)) || is_linux_library(file);
    });
    const auto mains = compile::main_file_candidates(code);
    bool has_python_bot = false;
    for (auto& file : files_) {
      if (std::ranges::count(mains, file.path.native()) == 0 ||
          (has_others && !compile::defines_choose(file.code)) ||
          (has_compiled_bot && !compile::is_usual_main_file(file.path))) {
        continue;
      }
      has_python_bot = file.has_entry_line = file.may_read_files = true;
    }
    if (has_python_bot || !has_others) return;
    skip_files("no part of the bot",
               [&](const File& file) { return is_python(file) && !is_mentioned(file); });
  }

  void choose_library() {
    find_data_folders([](const File& file) {
      return is_linux_library(file) && admission::needs_data(*file.bytes);
    });
    skip_files("no part of the bot",
               [&](const File& file) { return !is_linux_library(file) && !is_data(file); });
    const auto& first = *files_where(is_linux_library).front();
    skip_files("a copy", [&](const File& file) {
      return &file != &first && is_linux_library(file) && file.bytes == first.bytes;
    });
    if (const auto libraries = files_where(is_linux_library); libraries.size() > 1)
      throw two_candidates(libraries);
  }

  // A bot's data is in the folder of its main file, or beside a folder such as `src` that has it.
  // Files elsewhere would change the folder from which the bot's paths start.
  template <class Test>
  void find_data_folders(Test is_main_file) {
    for (const auto* file :
         files_where([&](const File& one) { return std::invoke(is_main_file, one); })) {
      const auto folder = file->path.parent_path();
      const auto name = lower_case(folder.filename().string());
      data_folders_.insert(name == "src" || name == "source" ? folder.parent_path() : folder);
    }
  }

  bool is_data(const File& file) const {
    const auto holds_it = [&](const fs::path& folder) { return is_within(file.path, folder); };
    return file.bytes && admission::may_be_data(file.path, *file.bytes) &&
           std::ranges::any_of(data_folders_, holds_it);
  }

  // Students often hand in a project twice: as a zip, and as files beside that zip.
  void merge_copies() {
    const auto roots =
        files_where([](const File& file) { return is_source(file) && file.has_entry_line; });
    if (roots.size() < 2) return;
    if (std::ranges::any_of(roots, [&](const File* root) { return root->code != roots[0]->code; }))
      throw two_candidates(roots);
    const auto* kept = roots[0];
    std::map<fs::path, int> sizes;
    for (const auto& file : files_) ++sizes[file.path.parent_path()];
    std::set<fs::path> folders;
    for (const auto* root : roots) {
      folders.insert(root->path.parent_path());
      if (sizes[root->path.parent_path()] > sizes[kept->path.parent_path()]) kept = root;
    }
    // Files are compared by their path from the nearest copy's folder. The kept copy goes first.
    std::map<fs::path, const File*> originals;
    std::set<const File*> copies(roots.begin(), roots.end());
    copies.erase(kept);
    for (const bool of_kept : {true, false}) {
      for (const auto& file : files_) {
        auto folder = file.path.parent_path();
        while (!folder.empty() && !folders.contains(folder)) folder = folder.parent_path();
        if ((folder == kept->path.parent_path()) != of_kept || copies.contains(&file)) continue;
        const auto* original =
            originals.emplace(("." / file.path).lexically_relative("." / folder), &file)
                .first->second;
        if (original == &file) continue;
        if (file.code.empty() ? file.bytes != original->bytes : file.code != original->code)
          throw two_candidates({original, &file});
        copies.insert(&file);
      }
    }
    skip_files("a copy", [&](const File& file) { return copies.contains(&file); });
  }

  static std::string names_of(const std::vector<const File*>& files) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const auto* file : files) names.push_back(fmt::format("\"{}\"", printable(file->shown)));
    return listed(names, 5);
  }

  Problem no_source() const {
    const auto all = files_where([](const File&) { return true; });
    return {
        Problem::Kind::no_source, upload_,
        fmt::format("There is no source{}. A bot is a .c, .cpp, .rs or .py file, or a Linux .so.",
                    all.empty() ? "" : ", only " + names_of(all))};
  }

  static Problem two_candidates(const std::vector<const File*>& files) {
    return {Problem::Kind::two_candidates, files[0]->shown,
            fmt::format("There are {} candidates for the bot, and they differ: {}.",
                        files.size() == 2 ? "two" : grouped(std::ssize(files)), names_of(files))};
  }

  // Stores the remaining files, without the folders that all their paths have in common.
  void collect() {
    if (found_.problem && found_.problem->kind != Problem::Kind::two_candidates) {
      return skip_files("not taken", [](const File&) { return true; });
    }
    auto common = files_.front().path.parent_path();
    for (const auto& file : files_) {
      while (!is_within(file.path, common)) common = common.parent_path();
    }
    std::map<std::string, const File*> placed;
    for (const auto& file : files_) {
      auto name = file.path.native().substr(common.empty() ? 0 : common.native().size() + 1);
      // An archive can hold one path twice.
      if (const auto* other = placed.emplace(name, &file).first->second;
          other != &file && other->bytes != file.bytes) {
        if (!found_.problem) found_.problem = two_candidates({other, &file});
        name = fmt::format("again-{}/{}", found_.files.size(), name);
      }
      if (file.has_entry_line && std::ranges::count(name, '/') >= compile::max_folder_depth &&
          !found_.problem) {
        found_.problem = {Problem::Kind::refused, file.shown,
                          fmt::format("The bot lies deeper than the limit of {} below its other "
                                      "files. Hand in its own files alone.",
                                      counted(compile::max_folder_depth - 1, "folder"))};
      }
      found_.files[name] = file.bytes.value();
      found_.taken.push_back(file.shown);
    }
  }

  std::string upload_;
  std::list<File> files_;  // a list, so that pointers stay valid when others are removed
  std::set<fs::path> all_paths_;
  std::set<std::string> mentioned_;  // the file names that sources mention, in lower case
  std::set<fs::path> data_folders_;
  FoundBot found_;
};

}  // namespace

bool FoundBot::came_on_time(const Files& bot) const {
  return !bot.empty() && std::ranges::all_of(bot, [&](const auto& file) {
    return on_time.contains(hash_of_file(file.second));
  });
}

FoundBot find_bot(std::vector<SubmittedFile> files, const std::string& upload) {
  return BotFinder(std::move(files), upload).find();
}

FoundBot find_bot_at(const fs::path& unpacker, const fs::path& path) {
  Submission submission(unpacker);
  const auto archive = at_origin(printable(path.string()), [&] { return open_files(path); });
  while (const auto member = archive->next()) submission.add(*archive, *member, {member->path});
  if (submission.refusal()) return {{}, submission.refusal()};
  return find_bot(submission.take_files(), "");
}

std::string mark_of(const FoundBot& found) {
  Hasher hasher("handed in");
  hasher.text(found.problem ? found.problem->file + found.problem->detail : "");
  for (const auto& [name, bytes] : found.files) hasher.text(name).text(bytes);
  return hex(hasher.finish());
}

}  // namespace arena::archives
