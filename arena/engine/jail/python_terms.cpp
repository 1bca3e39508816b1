#include "engine/jail/python_terms.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <mutex>
#include <nlohmann/json.hpp>

#include "engine/jail/fields_wanted.hpp"
#include "engine/jail/second_try.hpp"
#include "engine/jail/worker_process.hpp"

namespace arena::jail {
namespace {

using Json = nlohmann::ordered_json;

Json typed_number(double number, std::uint32_t type) {
  if (type == ARENA_REAL) return number;
  return type == ARENA_BOOLEAN ? Json(number != 0) : Json(static_cast<std::int64_t>(number));
}

Json typed_settings(const std::vector<plugin::Parameter>& parameters,
                    const plugin::Settings& settings) {
  auto json = Json::object();
  for (std::size_t index = 0; index < settings.size(); ++index) {
    const auto& [name, text, numbers] = settings[index];
    const auto& parameter = parameters.at(index);
    auto items = Json::array();
    for (const auto number : numbers) items.push_back(typed_number(number, parameter.item_type()));
    json[name] = parameter.type == ARENA_TEXT ? Json(text) : parameter.is_list() ? items : items[0];
  }
  return json;
}

Json look_up_fields(const Jail& jail, const plugin::Rules& rules) {
  Launcher launcher(jail);
  const auto module = Descriptor::checked(open(jail.line_finder().c_str(), O_RDONLY | O_CLOEXEC),
                                          "open source-lines.so");
  WorkerProcess process(launcher, rules.game().file(), &module,
                        {.memory = plugin::max_plugin_size, .task = Task::find_fields});
  const auto order_size = rules.has(ARENA_ORDERS) ? std::max(rules.shape().order_size, 1) : 0;
  WireWriter message;
  message.put(FieldsWanted{rules.view_size(), order_size * sizeof(arena_move)});
  process.post(message.framed(Frame::events));
  constexpr Duration limit = std::chrono::seconds(30);
  const auto answer = process.await(Frame::answers, {limit, limit, limit, "reading it"});
  auto fields = Json::parse(answer.payload, nullptr, /*allow_exceptions=*/false);
  if (fields.is_object()) return fields;
  throw MachineError(fmt::format("the debug information of {} cannot be read. Run `arena doctor`.",
                                 rules.game().name()));
}

// Every Python entry of a contest needs the same fields.
Json fields_of(const Jail& jail, const plugin::Rules& rules) {
  const auto& library = rules.game().snapshot();
  if (!library.has_debug_information() || (rules.view_size() == 0 && !rules.has(ARENA_ORDERS)))
    return Json::object();
  static std::mutex mutex;
  static std::map<std::pair<Hash, Hash>, Json> known;
  const std::pair key(library.hash(), rules.identity());
  if (const std::scoped_lock lock(mutex); known.contains(key)) return known.at(key);
  // The lock is not held here, because starting a process may wait for a thread that needs it.
  auto fields = retry_lost_workers([&] { return look_up_fields(jail, rules); });
  const std::scoped_lock lock(mutex);
  return known[key] = std::move(fields);
}

Json game_json(const Jail& jail, const plugin::Rules& rules) {
  const auto& shape = rules.shape();
  auto game = fields_of(jail, rules);
  game.update({{"name", rules.game().name()},
               {"settings", typed_settings(rules.game().parameters(), rules.settings())},
               {"seats", shape.seats},
               {"move_count", shape.move_count},
               {"max_orders", shape.max_orders},
               {"order_size", std::max(shape.order_size, 1)}});
  return game;
}

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

}  // namespace

std::string Interpreter::text() const {
  const auto numpy = packages.find("numpy");
  return fmt::format("Python {}{}", version,
                     numpy != packages.end() ? " with numpy " + numpy->second : "");
}

std::string game_for_python(const Jail& jail, const plugin::Rules& rules) {
  return text_of(game_json(jail, rules));
}

std::shared_ptr<const PythonTerms> terms_for(const PythonBot& bot, const Jail& jail,
                                             const plugin::Rules& rules) {
  Json terms = {{"game", game_json(jail, rules)},
                {"main_file", bot.package.main_file()},
                {"settings", typed_settings(bot.parameters, bot.settings)}};
  if (const auto& debugging = bot.debugging) {
    terms["debugging"] = {{"stop_at", debugging->stop_at},
                          {"stops_at_errors", debugging->stops_at_errors},
                          {"memory", debugging->memory}};
  }
  return std::make_shared<const PythonTerms>(PythonTerms{bot.interpreter, text_of(terms)});
}

}  // namespace arena::jail
