#include "engine/admission/fingerprint.hpp"

#include "engine/plugin/snapshot.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::admission {

Hash fingerprint_of(std::span<const std::filesystem::path> paths, compile::Wanted wanted) {
  Hasher hasher("fingerprint");
  try {
    const auto contents = contents_of(paths, wanted);
    if (!contents.sources)
      return contents.with_data(hasher.hash(plugin::Snapshot(contents.library).hash()).finish());
    for (const auto& [name, bytes] : contents.sources->files) hasher.text(name).text(bytes);
    for (const auto& prebuilt : contents.prebuilt_libraries)
      hasher.hash(plugin::Snapshot(prebuilt).hash());
    return contents.with_data(hasher.finish());
  } catch (const plugin::Refusal& refusal) {
    hasher.text(name_of(refusal.verdict()));
  }
  return hasher.finish();
}

std::optional<Hash> likeness_at(std::span<const std::filesystem::path> paths) try {
  const auto contents = contents_of(paths, compile::Wanted::bot);
  return contents.sources ? compile::code_hash_of(contents.sources->files)
                          : plugin::Snapshot(contents.library).hash();
} catch (const plugin::Refusal&) {
  return std::nullopt;
}

}  // namespace arena::admission
