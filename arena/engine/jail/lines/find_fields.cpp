#include "engine/jail/lines/find_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "engine/jail/lines/debug_information.hpp"
#include "engine/jail/lines/python_names.hpp"

namespace arena::jail {
namespace {

std::vector<Dwarf_Die> children_of(Dwarf_Die parent) {
  std::vector<Dwarf_Die> children;
  Dwarf_Die child;
  for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child))
    children.push_back(child);
  return children;
}

std::string name_of(Dwarf_Die entry) {
  return dwarf_diename(&entry) != nullptr ? dwarf_diename(&entry) : "";
}

// In C, a type often has a name only through a typedef.
std::map<Dwarf_Off, std::string> typedef_names;

std::string type_name_of(Dwarf_Die type) {
  return python_type_name(name_of(type).empty() ? typedef_names[dwarf_dieoffset(&type)]
                                                : name_of(type));
}

// Returns the entry's type, without typedefs and const.
std::optional<Dwarf_Die> type_of(Dwarf_Die entry) {
  Dwarf_Attribute attribute;
  Dwarf_Die type;
  if (dwarf_formref_die(dwarf_attr_integrate(&entry, DW_AT_type, &attribute), &type) == nullptr ||
      dwarf_peel_type(&type, &type) != 0) {
    return std::nullopt;
  }
  return type;
}

Dwarf_Word size_of(Dwarf_Die type) {
  Dwarf_Word size = 0;
  dwarf_aggregate_size(&type, &size);
  return size;
}

bool is_structure(Dwarf_Die type) {
  const int tag = dwarf_tag(&type);
  return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool is_field(Dwarf_Die entry) {
  return dwarf_tag(&entry) == DW_TAG_member && dwarf_hasattr(&entry, DW_AT_declaration) == 0;
}

// Returns "null" for a type that Python cannot be given.
std::string json_of(Dwarf_Die type);

bool is_signed(Dwarf_Die type) {
  const auto encoding = number_of(type, DW_AT_encoding);
  return encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
}

std::string number_json(Dwarf_Die type) {
  const auto encoding = number_of(type, DW_AT_encoding);
  const char* kind = encoding == DW_ATE_float     ? "float"
                     : encoding == DW_ATE_boolean ? "bool"
                     : is_signed(type)            ? "int"
                                                  : "unsigned";
  return fmt::format(R"({{"kind":"{}","size":{}}})", kind, size_of(type));
}

std::string enumeration_json(Dwarf_Die type) {
  const bool has_sign = is_signed(type_of(type).value_or(type));
  auto members = children_of(type);
  std::vector<std::string> values(members.size());
  std::ranges::transform(members, values.begin(), name_of);
  values = python_member_names(std::move(values));
  const auto unused_bits = 64 - 8 * std::clamp<Dwarf_Word>(size_of(type), 1, 8);
  for (std::size_t index = 0; index < members.size(); ++index) {
    const auto bits = number_of(members[index], DW_AT_const_value) << unused_bits;
    values[index] = has_sign ? fmt::format(R"("{}":{})", values[index],
                                           static_cast<Dwarf_Sword>(bits) >> unused_bits)
                             : fmt::format(R"("{}":{})", values[index], bits >> unused_bits);
  }
  if (values.empty()) return number_json(type_of(type).value_or(type));
  return fmt::format(R"({{"kind":"{}","size":{},"name":"{}","values":{{{}}}}})",
                     has_sign ? "int" : "unsigned", size_of(type), type_name_of(type),
                     fmt::join(values, ","));
}

std::string array_json(Dwarf_Die type) {
  const auto item = type_of(type);
  auto json = item ? json_of(*item) : "null";
  if (!item || json == "null") return json;
  auto size = size_of(*item);
  for (auto ranges = children_of(type); !ranges.empty(); ranges.pop_back()) {
    auto& range = ranges.back();
    const auto count = dwarf_hasattr(&range, DW_AT_upper_bound) != 0
                           ? number_of(range, DW_AT_upper_bound) + 1
                           : number_of(range, DW_AT_count);
    size *= count;
    json = fmt::format(R"({{"kind":"array","size":{},"count":{},"item":{}}})", size, count, json);
  }
  return json;
}

// Returns the place of a bit field's lowest bit, from the start of its structure.
Dwarf_Word first_bit_of(Dwarf_Die field, Dwarf_Die type) {
  if (dwarf_hasattr(&field, DW_AT_bit_offset) == 0) return number_of(field, DW_AT_data_bit_offset);
  // Before DWARF 5, bits are counted from the top of the field's type.
  return 8 * (number_of(field, DW_AT_data_member_location) + size_of(type)) -
         number_of(field, DW_AT_bit_offset) - number_of(field, DW_AT_bit_size);
}

// The fields of a base class, and of a member without a name, count as the structure's own.
void add_fields(Dwarf_Die structure, Dwarf_Word start, std::vector<std::string>& names,
                std::vector<std::string>& fields) {
  for (auto field : children_of(structure)) {
    const auto type = type_of(field);
    if (!type || (!is_field(field) && dwarf_tag(&field) != DW_TAG_inheritance)) continue;
    const auto offset = start + number_of(field, DW_AT_data_member_location);
    const auto bits = number_of(field, DW_AT_bit_size);
    if (name_of(field).empty()) {
      if (is_structure(*type)) add_fields(*type, offset, names, fields);
    } else if (const auto json = json_of(*type); json != "null") {
      const auto place = bits == 0 ? fmt::format(R"("offset":{})", offset)
                                   : fmt::format(R"("bit":{},"bits":{})",
                                                 8 * start + first_bit_of(field, *type), bits);
      names.push_back(name_of(field));
      fields.push_back(fmt::format(R"({},"type":{})", place, json));
    }
  }
}

// Returns the type of a structure's only field, if that fills it.
std::optional<Dwarf_Die> only_field_of(Dwarf_Die structure) {
  auto fields = children_of(structure);
  std::erase_if(fields, std::not_fn(is_field));
  const auto type = fields.size() == 1 ? type_of(fields.front()) : std::nullopt;
  return type && size_of(*type) == size_of(structure) ? type : std::nullopt;
}

std::string json_of(Dwarf_Die type) {
  const int tag = dwarf_tag(&type);
  if (tag == DW_TAG_base_type) return size_of(type) <= 8 ? number_json(type) : "null";
  if (tag == DW_TAG_enumeration_type) return enumeration_json(type);
  if (tag == DW_TAG_array_type) return array_json(type);
  if (!is_structure(type)) return "null";
  const auto inner = only_field_of(type);
  if (inner && name_of(type).starts_with("array<")) return json_of(*inner);
  std::vector<std::string> names;
  std::vector<std::string> fields;
  add_fields(type, 0, names, fields);
  names = python_field_names(std::move(names));
  for (std::size_t index = 0; index < fields.size(); ++index)
    fields[index] = fmt::format(R"({{"name":"{}",{}}})", names[index], fields[index]);
  return fmt::format(R"({{"kind":"struct","size":{},"name":"{}","fields":[{}]}})", size_of(type),
                     type_name_of(type), fmt::join(fields, ","));
}

std::optional<Dwarf_Die> template_argument_of(Dwarf_Die entry) {
  for (auto child : children_of(entry)) {
    if (dwarf_tag(&child) == DW_TAG_template_type_parameter) return type_of(child);
  }
  return std::nullopt;
}

// The types that a game's library defines, outside of the standard library.
class Types {
 public:
  explicit Types(Dwarf* debug) {
    Dwarf_Die root;
    for (Dwarf_CU* unit = nullptr;
         debug != nullptr &&
         dwarf_get_units(debug, unit, &unit, nullptr, nullptr, &root, nullptr) == 0;) {
      add_those_in(root);
    }
  }

  // `word` is "view" or "order".
  std::optional<Dwarf_Die> find(const std::string& word, Dwarf_Word size) const {
    if (size == 0) return std::nullopt;
    if (const auto type = declared_by_class(word); type && size_of(*type) == size) return type;
    if (word == "view" && game_class_ && size_of(*game_class_) == size) {
      const auto inner = only_field_of(*game_class_);
      return inner && is_structure(*inner) ? inner : game_class_;
    }
    // A game in C passes a void pointer, so its type is known only by its size, and else its name.
    std::map<std::string, Dwarf_Die> fitting;
    std::map<std::string, Dwarf_Die> well_named;
    for (const auto& [name, type] : named_) {
      if (size_of(type) != size || name.starts_with("arena_") || name.starts_with('_')) continue;
      if (is_structure(type) && word == "view") fitting.emplace(json_of(type), type);
      if (lower_case(name).find(word) != name.npos) well_named.emplace(json_of(type), type);
    }
    const auto& best = well_named.empty() ? fitting : well_named;
    return best.size() == 1 ? std::optional(best.begin()->second) : std::nullopt;
  }

 private:
  static std::string lower_case(std::string name) {
    for (auto& letter : name)
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return name;
  }

  std::optional<Dwarf_Die> declared_by_class(const std::string& word) const {
    if (word == "order") return order_;
    if (!game_class_) return std::nullopt;
    for (auto member : children_of(*game_class_)) {
      if (dwarf_tag(&member) == DW_TAG_typedef && lower_case(name_of(member)) == word)
        return type_of(member);
      if (is_structure(member) && lower_case(name_of(member)) == word) return member;
    }
    return std::nullopt;
  }

  void add_those_in(Dwarf_Die scope) {
    for (auto entry : children_of(scope)) {
      const auto name = name_of(entry);
      const int tag = dwarf_tag(&entry);
      if (tag == DW_TAG_namespace && name != "std" && !name.starts_with("__")) add_those_in(entry);
      // <arena/game.hpp> gives a game's class and its type of order to these two templates.
      if (is_structure(entry) && name.starts_with("Ruled<")) {
        game_class_ = template_argument_of(entry);
      } else if (tag == DW_TAG_subprogram && name.starts_with("write_orders<") && !order_) {
        order_ = template_argument_of(entry);
      } else if (auto type = tag == DW_TAG_typedef ? type_of(entry) : entry;
                 type && (is_structure(*type) || dwarf_tag(&*type) == DW_TAG_enumeration_type)) {
        named_.emplace_back(name, *type);
        if (tag == DW_TAG_typedef) typedef_names.emplace(dwarf_dieoffset(&*type), name);
        if (is_structure(entry)) add_those_in(entry);
      }
    }
  }

  std::optional<Dwarf_Die> game_class_;
  std::optional<Dwarf_Die> order_;
  std::vector<std::pair<std::string, Dwarf_Die>> named_;
};

}  // namespace
}  // namespace arena::jail

void arena_find_fields(std::span<char> library, arena::jail::FieldsWanted wanted,
                       std::string& json) {
  using namespace arena::jail;
  const DebugInformation debug(library);
  const Types types(debug.get());
  const auto view = types.find("view", wanted.view_size);
  const auto order = types.find("order", wanted.order_size);
  json = fmt::format(R"({{"view":{},"order":{}}})", view ? json_of(*view) : "null",
                     order ? json_of(*order) : "null");
}
