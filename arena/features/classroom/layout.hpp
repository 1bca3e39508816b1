// Whose each file of a class's archive is, by the names that course systems give them.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "common/archives/archive.hpp"
#include "features/classroom/ids.hpp"

namespace arena::classroom {

enum class System { plain, canvas, moodle };

// Indexed by System. They are public, and stand in the register.
constexpr std::array system_names = {"plain", "canvas", "moodle"};

inline std::string name_of(System system) {
  return system_names.at(static_cast<std::size_t>(system));
}

struct Address {
  std::string label;  // "doejane_123"; in a plain archive, the file's stem or the folder's name
  std::string id{};   // empty in a plain archive
  bool late = false;
  std::string upload{};   // the path of the student's own top file or folder
  std::string inner{};    // the path as the student named it; empty for their folder itself
  std::string file_id{};  // Canvas counts it up

  Uploader uploader() const { return {label, id, file_id}; }
};

struct Layout {
  System system = System::plain;
  std::vector<std::optional<Address>> addresses;  // one for each member; none if it is nobody's
};

// What the roster and the register add to the names.
struct Hints {
  // Tells a student's folder from one around the class or a section.
  std::function<bool(const std::string&)> is_student;
  // How well a reading of a Canvas name fits. Below 0 it is none. Of equal ones, the first counts.
  std::function<int(const Uploader&)> fit_of = [](const Uploader&) { return 0; };
};

Layout layout_of(std::span<const archives::Member> members, const Hints& hints);

// By its name.
bool could_be_a_bot(const std::string& path);

}  // namespace arena::classroom
