#include "engine/jail/compile/supervisor/bubblewrap.hpp"

#include <filesystem>
#include <map>

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

// Adds each link on the way to `path`, such as /bin and /etc/alternatives/cc, with its target.
void add_links(const fs::path& path, std::map<fs::path, fs::path>& links) {
  fs::path folder;
  std::error_code not_there;
  for (const auto& part : path) {
    const auto next = folder / part;
    const auto target = fs::read_symlink(next, not_there);
    if (!not_there && links.emplace(next, target).second) add_links(folder / target, links);
    folder = fs::weakly_canonical(next, not_there);
  }
}

}  // namespace

Arguments bubblewrap_command(const std::string& program, std::span<const jail::Grant> grants,
                             int filter) {
  std::map<fs::path, fs::path> links;
  // A map puts each folder before what is in it, so no mount hides another.
  std::map<fs::path, const char*> mounts = {{"/etc/alternatives", "--ro-bind-try"}};
  for (const auto& [path, use] : grants) {
    std::error_code not_there;
    const auto real = fs::canonical(path, not_there);
    if (not_there) continue;
    add_links(fs::absolute(path), links);
    const char* writable = fs::is_directory(real) ? "--bind" : "--dev-bind";
    mounts[real] = use == jail::Grant::write ? writable : "--ro-bind";
  }
  Arguments words = {program};
  const auto add = [&](const Arguments& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  for (const auto& [link, target] : links) add({"--symlink", target, link});
  for (const auto& [path, option] : mounts) add({option, path, path});
  // Compilers find their own parts through /proc. With new process ids, it shows no other process.
  add({"--unshare-user-try", "--unshare-pid", "--proc", "/proc", "--remount-ro", "/proc"});
  add({"--remount-ro", "/", "--chdir", fs::current_path(), "--cap-drop", "ALL"});
  add({"--seccomp", std::to_string(filter), "--"});
  return words;
}

}  // namespace arena::compile
