#include "engine/plugin/parameters.hpp"

#include "engine/plugin/verdict.hpp"

namespace arena::plugin {

std::string copy_text(const char* text) {
  return text == nullptr ? "" : std::string(text, strnlen(text, 4096));
}

std::vector<Parameter> copy_parameters(const arena_parameter* declared, int count) {
  if (count < 0 || count > max_parameters || (count > 0 && declared == nullptr)) {
    throw Refusal(Verdict::incompatible, "Its parameter_count is " + std::to_string(count) +
                                             ".\nGive a list of at most " +
                                             std::to_string(max_parameters) + ", and its length.");
  }
  std::vector<Parameter> parameters;
  for (int index = 0; index < count; ++index) {
    const auto& from = declared[index];
    parameters.push_back({copy_text(from.name), from.type, copy_text(from.fallback),
                          copy_text(from.summary), from.minimum, from.maximum});
    const auto type = parameters.back().item_type();
    if (parameters.back().name.empty() || type < ARENA_INTEGER || type > ARENA_MOVE) {
      throw Refusal(Verdict::incompatible,
                    "Its parameter number " + std::to_string(index + 1) +
                        " has no name or an unknown type.\nSee <arena/parameters.h>.");
    }
  }
  return parameters;
}

std::string settings_text(const Settings& settings) {
  std::string text;
  for (const auto& value : settings)
    text += (text.empty() ? "" : ",") + value.name + "=" + value.text;
  return text;
}

AbiSettings::AbiSettings(Settings settings) : settings_(std::move(settings)) {
  for (const auto& value : settings_) {
    entries_.push_back({value.name.c_str(), value.text.c_str(), value.numbers.data(),
                        static_cast<std::int32_t>(value.numbers.size())});
  }
  table_ = {sizeof table_, static_cast<std::int32_t>(entries_.size()), entries_.data()};
}

}  // namespace arena::plugin
