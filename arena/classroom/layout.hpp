// Whose each file of a class's archive is, by the names that course systems give them.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "classroom/archive.hpp"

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
};

struct Layout {
  System system = System::plain;
  std::vector<std::optional<Address>> addresses;  // one for each member; none if it is nobody's
};

// `is_student` tells a student's folder from one around the class or a section.
Layout layout_of(std::span<const Member> members,
                 const std::function<bool(const std::string&)>& is_student);

// By its name.
bool could_be_a_bot(const std::string& path);

// Whether any part of the path is hidden, or was left by an archiver.
bool lies_in_clutter(const std::string& path);

}  // namespace arena::classroom
