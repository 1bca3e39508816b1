#include "engine/jail/wire.hpp"

namespace arena::jail {
namespace {

// In these functions, `wire` is a WireWriter or a WireReader.
void transfer_setup(auto& wire, auto& setup) {
  auto& bot_context = setup.bot_context;
  wire.fields(bot_context.game, bot_context.shape, bot_context.view_size, bot_context.work_budget,
              bot_context.time_limits, bot_context.game_flags);
  for (auto* settings : {&bot_context.game_settings, &bot_context.bot_settings}) {
    wire.length_of(*settings, plugin::max_parameters);
    for (auto& value : *settings) wire.fields(value.name, value.text, value.numbers);
  }
  wire.fields(setup.logged, setup.watches_stream, setup.variation, setup.stream,
              setup.readings.bytes, setup.readings.moves, setup.clock_speed, setup.data_folder,
              setup.python_terms, setup.loads_for_each_lane, setup.max_swapped_size);
}

void transfer_description(auto& wire, auto& description) {
  wire.fields(description.games, description.summary, description.max_seats, description.has_choose,
              description.has_give_orders);
  wire.length_of(description.parameters, plugin::max_parameters);
  for (auto& parameter : description.parameters) {
    wire.fields(parameter.name, parameter.fallback, parameter.summary, parameter.type,
                parameter.minimum, parameter.maximum);
  }
}

}  // namespace

void WireWriter::grow(std::size_t by) { bytes_.resize(2 * size_ + by); }

void put_setup(WireWriter& writer, const Setup& setup) { transfer_setup(writer, setup); }

Setup get_setup(WireReader reader) {
  Setup setup;
  transfer_setup(reader, setup);
  return setup;
}

void put_description(WireWriter& writer, const plugin::BotDescription& description) {
  transfer_description(writer, description);
}

plugin::BotDescription get_description(WireReader reader) {
  plugin::BotDescription description;
  transfer_description(reader, description);
  return description;
}

sim::Printed get_answers(WireReader reader, bool logged, std::int32_t max_orders,
                         std::span<arena_move> moves, std::vector<sim::Orders>& orders) {
  const auto fill = [&](std::span<arena_move> numbers) {
    reader.get_bytes(numbers.size_bytes())
        .copy(reinterpret_cast<char*>(numbers.data()), numbers.size_bytes());
  };
  fill(moves);
  orders.resize(max_orders > 0 ? moves.size() : 0);
  for (std::size_t index = 0; index < orders.size(); ++index) {
    orders[index].resize(moves[index] >= 0 && moves[index] <= max_orders ? moves[index] : 0);
    fill(orders[index]);
  }
  const std::uint64_t size = logged ? reader.get<std::uint64_t>() : 0;
  if (size > INT64_MAX ||
      reader.rest().size() != std::min<std::uint64_t>(size, max_printed_per_move)) {
    throw WireError();
  }
  return {size, reader.rest()};
}

}  // namespace arena::jail
