#include "engine/jail/compile/entry_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/saved_text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::compile {
namespace {

namespace fs = std::filesystem;

constexpr int most_source_files = 1000;
// Past either, an #include must be exact.
constexpr std::size_t most_namesakes = 16;
constexpr std::size_t longest_loose_include = 512;

plugin::Refusal past_the_limit(const std::string& limit) {
  return {plugin::Verdict::compile_error,
          "Its sources are past the limit of " + limit + ".\nHand in only what the bot needs."};
}

// As Windows and macOS compare paths.
std::string loosely(std::string path) {
  std::ranges::replace(path, '\\', '/');
  path = fs::path(path).lexically_normal();
  const bool is_ascii = std::ranges::all_of(path, [](unsigned char byte) { return byte < 0x80; });
  return is_ascii ? lower_case(path) : folded(path);
}

// For <Arena\Bot.h>, or the starter's copy in a file that is handed in alone.
std::optional<std::string> sdk_header_for(const std::string& name) {
  const fs::path path = loosely(name);
  if (path.parent_path().filename() != "arena" || !is_header(path)) return std::nullopt;
  return "arena" / path.filename();
}

}  // namespace

Language language_of(const fs::path& file) {
  if (extension_of(file) == ".rs") return Language::rust;
  return extension_of(file) == ".c" ? Language::c : Language::cpp;
}

bool is_header(const fs::path& file) {
  const auto extension = extension_of(file);
  return extension == ".h" || extension == ".hpp" || extension == ".hh" || extension == ".hxx";
}

EntryFiles::EntryFiles(fs::path folder, const std::vector<ListedFile>& files, bool is_one_file)
    : folder_(std::move(folder)), is_one_file_(is_one_file) {
  for (const auto& file : files)
    by_name_[loosely(file.path.filename())][file.path] = {file.is_aside};
}

std::string EntryFiles::bytes_of(const fs::path& name) {
  if (!is_one_file_) refuse_link_out_of(folder_, name, plugin::Verdict::compile_error);
  try {
    auto bytes = read_file(folder_ / name, largest_sources);
    size_ += bytes.size();
    if (++count_ <= most_source_files && size_ <= largest_sources) return bytes;
  } catch (const InputError& error) {
    throw plugin::Refusal(plugin::Verdict::compile_error,
                          in_quotes(name.string()) + " is no use: " + error.what());
  }
  throw past_the_limit(counted(most_source_files, "file") + " or " + size_text(largest_sources));
}

const Code& EntryFiles::code_of(const std::string& name) {
  if (const auto known = code_.find(name); known != code_.end()) return known->second;
  auto text = decode_any_text(bytes_of(name));
  if (text.ends_with('\x1A')) text.pop_back();  // as DOS ends a file
  Code code{{}, outline_of(text, language_of(name) == Language::rust)};
  includes_ += code.outline.includes.size();
  if (includes_ > most_includes) throw past_the_limit(counted(most_includes, "#include line"));
  const auto beside = "." / fs::path(name).parent_path();
  std::size_t copied = 0;
  for (const auto& include : code.outline.includes) {
    if (include.name.size() > longest_loose_include) continue;
    const auto found = include.in_quotes ? resolve(name, include.name) : std::nullopt;
    if (found) code.included.insert(*found);
    const auto spelling =
        found ? ("." / *found).lexically_relative(beside).string() : sdk_header_for(include.name);
    if (!spelling) continue;
    code.text.append(text, copied, include.offset - copied).append(*spelling);
    copied = include.offset + include.name.size();
  }
  code.text.append(text, copied);
  return code_[name] = std::move(code);
}

// The entry's file that its author's own build would have found: beside the including file in any
// letter case, or else through an -I.
std::optional<fs::path> EntryFiles::resolve(const fs::path& from, const std::string& name) {
  const auto wanted = "/" + loosely(name);
  const auto namesakes = by_name_.find(wanted.substr(wanted.rfind('/') + 1));
  if (namesakes == by_name_.end()) return std::nullopt;
  auto exact = (from.parent_path() / name).lexically_normal();
  if (namesakes->second.contains(exact)) return exact;
  if (namesakes->second.size() > most_namesakes) return std::nullopt;
  const auto beside = "/" + loosely(from.parent_path() / wanted.substr(1));
  std::vector<fs::path> elsewhere;
  for (auto& [path, file] : namesakes->second) {
    if (file.is_aside) continue;
    if (file.loose_path.empty()) file.loose_path = "/" + loosely(path);
    if (file.loose_path == beside) return path;
    // The compiler finds that header itself, unless the system has one of its name.
    if (is_header(path) && ("/" + path).ends_with("/" + name)) return std::nullopt;
    if (file.loose_path.ends_with(wanted)) elsewhere.emplace_back(path);
  }
  if (elsewhere.size() != 1 || wanted.starts_with("/arena/")) return std::nullopt;
  return elsewhere.front();
}

}  // namespace arena::compile
