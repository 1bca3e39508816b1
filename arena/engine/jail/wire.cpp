#include "engine/jail/wire.hpp"

namespace arena::jail {
namespace {

std::uint32_t get_parameter_count(WireReader& reader) {
  const auto count = reader.get<std::uint32_t>();
  if (count > plugin::most_parameters) throw WireError();
  return count;
}

void put_settings(WireWriter& writer, const plugin::Settings& settings) {
  writer.put(static_cast<std::uint32_t>(settings.size()));
  for (const auto& value : settings) {
    writer.put_list(value.name);
    writer.put_list(value.text);
    writer.put_list(value.numbers);
  }
}

plugin::Settings get_settings(WireReader& reader) {
  plugin::Settings settings(get_parameter_count(reader));
  for (auto& value : settings) {
    reader.get_list(value.name);
    reader.get_list(value.text);
    reader.get_list(value.numbers);
  }
  return settings;
}

}  // namespace

void WireWriter::grow(std::size_t by) { bytes_.resize(2 * size_ + by); }

void put_setup(WireWriter& writer, const Setup& setup) {
  const auto& briefing = setup.briefing;
  writer.put_list(briefing.game);
  writer.put(briefing.shape);
  writer.put(briefing.view_size);
  writer.put(briefing.work_budget);
  put_settings(writer, briefing.game_settings);
  put_settings(writer, briefing.bot_settings);
  writer.put(setup.logged);
}

Setup get_setup(WireReader reader) {
  Setup setup;
  auto& briefing = setup.briefing;
  reader.get_list(briefing.game);
  briefing.shape = reader.get<arena_shape>();
  briefing.view_size = reader.get<std::uint64_t>();
  briefing.work_budget = reader.get<std::int64_t>();
  briefing.game_settings = get_settings(reader);
  briefing.bot_settings = get_settings(reader);
  setup.logged = reader.get<bool>();
  return setup;
}

void put_description(WireWriter& writer, const plugin::BotDescription& description) {
  writer.put_list(description.games);
  writer.put_list(description.summary);
  writer.put(static_cast<std::uint32_t>(description.parameters.size()));
  for (const auto& parameter : description.parameters) {
    writer.put_list(parameter.name);
    writer.put_list(parameter.fallback);
    writer.put_list(parameter.summary);
    writer.put(parameter.type);
    writer.put(parameter.minimum);
    writer.put(parameter.maximum);
  }
}

plugin::BotDescription get_description(WireReader reader) {
  plugin::BotDescription description;
  reader.get_list(description.games);
  reader.get_list(description.summary);
  description.parameters.resize(get_parameter_count(reader));
  for (auto& parameter : description.parameters) {
    reader.get_list(parameter.name);
    reader.get_list(parameter.fallback);
    reader.get_list(parameter.summary);
    parameter.type = reader.get<std::uint32_t>();
    parameter.minimum = reader.get<double>();
    parameter.maximum = reader.get<double>();
  }
  return description;
}

sim::Printed get_answers(WireReader reader, bool logged, std::span<arena_move> moves) {
  reader.get_bytes(moves.size_bytes())
      .copy(reinterpret_cast<char*>(moves.data()), moves.size_bytes());
  const std::uint64_t size = logged ? reader.get<std::uint64_t>() : 0;
  if (size > INT64_MAX ||
      reader.rest().size() != std::min<std::uint64_t>(size, most_printed_per_move)) {
    throw WireError();
  }
  return {size, reader.rest()};
}

}  // namespace arena::jail
