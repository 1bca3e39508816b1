#include "engine/jail/compile/entry_files.hpp"

#include <fmt/core.h>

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

constexpr int max_source_files = 1000;
// Beyond either of these limits, an #include must be spelt exactly.
constexpr std::size_t max_files_with_one_name = 16;
constexpr std::size_t max_corrected_include_length = 512;

plugin::Refusal past_the_limit(const std::string& limit) {
  return {plugin::Verdict::compile_error,
          fmt::format("Its sources are past the limit of {}.\nHand in only what the bot needs.",
                      limit)};
}

// Normalises a path for comparing it as Windows and macOS do: letter case and the kind of slash do
// not matter.
std::string normalised_path(std::string path) {
  std::ranges::replace(path, '\\', '/');
  path = fs::path(path).lexically_normal();
  const bool is_ascii = std::ranges::all_of(path, [](unsigned char byte) { return byte < 0x80; });
  return is_ascii ? lower_case(path) : folded(path);
}

// Returns the SDK header that an #include means. This accepts <Arena\Bot.h>, and a path to the
// starter's copy of the header in a file that was handed in alone.
std::optional<std::string> sdk_header_for(const std::string& name) {
  const fs::path path = normalised_path(name);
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
    by_name_[normalised_path(file.path.filename())][file.path] = {file.is_ignored};
}

std::string EntryFiles::bytes_of(const fs::path& name) {
  if (!is_one_file_) refuse_link_out_of(folder_, name, plugin::Verdict::compile_error);
  try {
    auto bytes = read_file(folder_ / name, max_sources_size);
    size_ += bytes.size();
    if (++count_ <= max_source_files && size_ <= max_sources_size) return bytes;
  } catch (const InputError& error) {
    throw plugin::Refusal(plugin::Verdict::compile_error,
                          fmt::format("{} is no use: {}", in_quotes(name.string()), error.what()));
  }
  throw past_the_limit(
      fmt::format("{} or {}", counted(max_source_files, "file"), size_text(max_sources_size)));
}

const Code& EntryFiles::code_of(const std::string& name) {
  if (const auto known = code_.find(name); known != code_.end()) return known->second;
  auto text = plain_text(decode_text(bytes_of(name)).text);
  if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file character of DOS
  Code code{{}, outline_of(text, language_of(name) == Language::rust)};
  includes_ += code.outline.includes.size();
  if (includes_ > max_includes) throw past_the_limit(counted(max_includes, "#include line"));
  const auto beside = "." / fs::path(name).parent_path();
  std::size_t copied = 0;
  for (const auto& include : code.outline.includes) {
    if (include.name.size() > max_corrected_include_length) continue;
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

// Returns the file of the entry that the author's own build would have found: one beside the
// including file, in any letter case, or else one that an -I flag would find.
std::optional<fs::path> EntryFiles::resolve(const fs::path& from, const std::string& name) {
  const auto wanted = "/" + normalised_path(name);
  const auto same_name = by_name_.find(wanted.substr(wanted.rfind('/') + 1));
  if (same_name == by_name_.end()) return std::nullopt;
  auto exact = (from.parent_path() / name).lexically_normal();
  if (same_name->second.contains(exact)) return exact;
  if (same_name->second.size() > max_files_with_one_name) return std::nullopt;
  const auto beside = "/" + normalised_path(from.parent_path() / wanted.substr(1));
  std::vector<fs::path> elsewhere;
  for (auto& [path, file] : same_name->second) {
    if (file.is_ignored) continue;
    if (file.normalised.empty()) file.normalised = "/" + normalised_path(path);
    if (file.normalised == beside) return path;
    // The compiler finds this header by itself, unless the system has a header of the same name.
    if (is_header(path) && ("/" + path).ends_with("/" + name)) return std::nullopt;
    if (file.normalised.ends_with(wanted)) elsewhere.emplace_back(path);
  }
  if (elsewhere.size() != 1 || wanted.starts_with("/arena/")) return std::nullopt;
  return elsewhere.front();
}

}  // namespace arena::compile
