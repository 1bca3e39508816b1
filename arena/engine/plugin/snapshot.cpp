#include "engine/plugin/snapshot.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/room_shares.hpp"
#include "engine/plugin/elf_file.hpp"
#include "engine/plugin/file_kind.hpp"
#include "engine/plugin/python_package.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::plugin {
namespace {

Descriptor sealed_file(std::string_view bytes) {
  auto file =
      Descriptor::checked(memfd_create("plugin", MFD_CLOEXEC | MFD_ALLOW_SEALING), "copy a plugin");
  constexpr int seals = F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL;
  if (!write_all(file.get(), bytes) || fcntl(file.get(), F_ADD_SEALS, seals) != 0) {
    throw_system_error("copy a plugin");
  }
  return file;
}

}  // namespace

Snapshot::Snapshot(const std::filesystem::path& path) {
  try {
    auto bytes = read_file(path, max_plugin_size);
    read_library(bytes);
    seal(std::move(bytes));
  } catch (const InputError& error) {
    throw Refusal(Verdict::unloadable, fmt::format("The file is no use: {}", error.what()));
  }
}

Snapshot Snapshot::of_bytes(std::string bytes) {
  Snapshot snapshot;
  if (is_python_package(bytes)) {
    snapshot.read_python_package(bytes);
  } else {
    snapshot.read_library(bytes);
  }
  snapshot.seal(std::move(bytes));
  return snapshot;
}

void Snapshot::read_python_package(std::string_view bytes) {
  hash_ = hash_of_bytes(bytes);
  data_ = DataIndex(bytes);
  main_file_ = main_file_in(bytes, data_);
  imports_ = imports_of_python(bytes, data_);
}

// Also patches the bytes.
void Snapshot::read_library(std::string& bytes) {
  if (const auto reason = why_not_a_library(bytes)) throw Refusal(Verdict::unloadable, *reason);
  hash_ = hash_of_bytes(bytes);
  has_debug_information_ = has_debug_sections(bytes);
  data_ = DataIndex(bytes);
  imports_ = imports_of(std::string_view(bytes).substr(0, data_.library_size()));
  loaded_size_ = size_when_loaded(bytes);
  const auto patch = [&](std::uint64_t offset, int byte) {
    patches_.emplace_back(offset, std::exchange(bytes[offset], static_cast<char>(byte)));
  };
  for (const auto offset : find_unique_bindings(bytes)) {
    patch(offset, ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(bytes[offset])));
  }
  // Without DT_SYMBOLIC, the loader binds a bot's own `int step` or `advance()` to the C library's
  // symbol of that name. RTLD_DEEPBIND would also hide the worker's rand, malloc and clocks.
  if (const auto tag = find_spare_dynamic_tag(bytes)) patch(*tag, DT_SYMBOLIC);
}

void Snapshot::seal(std::string bytes) {
  // Only a file with a low number stays open, which bounds how many do.
  if (auto file = sealed_file(bytes); file.get() < descriptors_for_libraries(getdtablesize())) {
    file_ = std::make_shared<const Descriptor>(std::move(file));
  } else {
    bytes_ = std::move(bytes);
  }
}

std::string Snapshot::patched_bytes() const {
  return file_ ? read_file(file_->path(), max_plugin_size) : bytes_;
}

std::shared_ptr<const Descriptor> Snapshot::file() const {
  return file_ ? file_ : std::make_shared<const Descriptor>(sealed_file(bytes_));
}

Descriptor Snapshot::separate_file() const { return sealed_file(patched_bytes()); }

std::string Snapshot::bytes() const {
  auto original = patched_bytes();
  for (auto patch = patches_.rbegin(); patch != patches_.rend(); ++patch) {
    original[patch->first] = patch->second;
  }
  return original;
}

}  // namespace arena::plugin
