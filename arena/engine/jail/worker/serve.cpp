#include "engine/jail/worker/serve.hpp"

#include <memory_resource>
#include <utility>

#include "engine/jail/worker/allocation.hpp"
#include "engine/jail/worker/descriptors.hpp"
#include "engine/jail/worker/failure_report.hpp"
#include "engine/jail/worker/files.hpp"
#include "engine/jail/worker/lane_variables.hpp"
#include "engine/jail/worker/output.hpp"
#include "engine/jail/worker/trapped_calls.hpp"
#include "engine/plugin/seat.hpp"
#include "engine/plugin/unjailed_files.hpp"

namespace arena::jail {
namespace {

void on_give_up(arena_turn* /*turn*/, std::uint32_t why, const char* detail) {
  give_up(why, detail != nullptr ? detail : "");
}

struct alignas(64) Lane {
  Lane(const plugin::Bot& bot, const plugin::AbiBotContext& bot_context, int seat_number,
       const arena_random& stream, plugin::History its_history)
      : history(std::move(its_history)),
        seat(bot, bot_context.turn_for(seat_number, stream, history), bot_context.game_flags()) {}

  // Prefetches a later lane. Lanes mostly come in order, and other processes have used the cache
  // since their last turn. If this were not inlined, GCC would remove the call as having no effect.
  [[gnu::always_inline]] void prefetch_ahead() const {
    const auto* start = reinterpret_cast<const char*>(this) + prefetch_distance * sizeof(Lane);
    for (int line = 0; line < 3; ++line) __builtin_prefetch(start + 64 * line, 1);
    __builtin_prefetch(state_ahead, 1);
  }

  static constexpr sim::Lane prefetch_distance = 12;

  // The bot's state in the lane that is `prefetch_distance` ahead.
  const void* state_ahead = nullptr;
  plugin::History history;
  plugin::Seat seat;
};

// All games that this worker plays.
class Lanes {
 public:
  // `variables` is null unless the lanes need copies of them.
  Lanes(const plugin::Bot& bot, const arena_game* rules, Setup setup, LaneVariables* variables)
      : bot_(bot),
        variables_(variables),
        view_size_(setup.bot_context.view_size),
        logged_(setup.logged),
        bot_context_(std::move(setup.bot_context), rules, on_give_up) {
    if (logged_) bot_context_.announce_log();
  }

  void play(WireReader events, WireWriter& answers) {
    moves_.resize(
        std::max(moves_.size(), events.rest().size() / (sizeof(Event) + sizeof(sim::MovePair))));
    answers.put_bytes(
        {reinterpret_cast<const char*>(moves_.data()), handle_events(events) * sizeof(arena_move)});
    put_orders(answers);
    flush_output();
    if (variables_ != nullptr) variables_->check_bounds();
    // In a solo worker the allocation might have succeeded, and the clock would have kept pace.
    if (is_shared_ && refused_allocation() > 0) abandon_sharing("it was refused memory");
    if (is_shared_ && clock_source->is_watched()) abandon_sharing("it watches its clock");
    send_readings();
    if (logged_) put_new_output(answers);
  }

 private:
  // Call this before each call into the bot.
  void enter(sim::Lane lane) const {
    if (LaneVariables::is_swapping()) variables_->swap_to(lane);
    current_lane = lane;
    fill_stack_if_faked();
  }

  // Returns the number of moves made.
  [[gnu::noinline]] std::size_t handle_events(WireReader events) {
    arena_move* next_move = moves_.data();
    while (!events.rest().empty()) {
      const auto event = events.get<Event>();
      if (event.kind() != Event::ask) [[unlikely]] {
        events = handle_other_event(event, events);
        continue;
      }
      auto& lane = show(event, events.get<sim::MovePair>());
      lane.prefetch_ahead();
      enter(event.lane());
      *next_move++ = lane.seat.choose();
      if (!is_shared_) clock_source->end_move();
    }
    return next_move - moves_.data();
  }

  [[gnu::always_inline]] Lane& show(Event event, const auto& moves) {
    auto& lane = *lanes_[event.lane()];
    lane.history.add(moves);
    if (lane.seat.observes()) {
      enter(event.lane());
      lane.seat.observe(moves);
    }
    return lane;
  }

  // Handles any event but `ask`. Returns the reader, advanced past the event.
  [[gnu::noinline]] WireReader handle_other_event(Event event, WireReader events) {
    const auto lane = event.lane();
    switch (event.kind()) {
      case Event::begin:
        begin(lane, events);
        break;
      case Event::give_orders:
        enter(lane);
        choices_.push_back(lanes_[lane]->seat.give_orders());
        if (!is_shared_) clock_source->end_move();
        break;
      case Event::legal:
        events.get_list(legal_);
        lanes_[lane]->seat.set_legal(legal_);
        break;
      case Event::view:
        lanes_[lane]->seat.set_view(events.get_bytes(view_size_));
        break;
      case Event::end:
        end(lane, events);
        break;
      default:
        sim::Moves moves;
        for (int seat = 0; seat < bot_context_.shape().seats; ++seat)
          moves[seat] = events.get<arena_move>();
        show(event, moves);
    }
    return events;
  }

  void put_orders(WireWriter& answers) {
    for (const auto& choice : choices_) answers.put(choice.move);
    for (const auto& choice : choices_) {
      for (const auto order : choice.orders) answers.put(order);
    }
    choices_.clear();
  }

  void put_new_output(WireWriter& answers) {
    const std::uint64_t size = printed_size() - std::exchange(logged_size_, printed_size());
    answers.put(size);
    for (const auto piece : last_printed(size)) answers.put_bytes(piece);
  }

  void begin(sim::Lane lane, WireReader& events) {
    const auto seat = events.get<std::int32_t>();
    const auto* previous = lane > 0 ? &lanes_.back()->history : nullptr;
    auto history = is_shared_ ? plugin::History::beside(previous, bot_context_.shape())
                              : plugin::History(bot_context_.shape());
    lanes_.push_back(std::pmr::polymorphic_allocator(&lane_memory_)
                         .new_object<Lane>(bot_, bot_context_, seat, events.get<arena_random>(),
                                           std::move(history)));
    enter(lane);
    lanes_[lane]->seat.create();
    if (lane >= Lane::prefetch_distance)
      lanes_[lane - Lane::prefetch_distance]->state_ahead = lanes_[lane]->seat.state();
  }

  void end(sim::Lane lane, WireReader& events) {
    const auto result = events.get<std::int32_t>();
    std::array<arena_score, plugin::max_seats> scores{};
    for (int seat = 0; seat < bot_context_.shape().seats; ++seat)
      scores[seat] = events.get<arena_score>();
    enter(lane);
    lanes_[lane]->seat.finish(result, scores);
    // The history must stay, because it also holds the histories of later lanes.
    std::destroy_at(&std::exchange(lanes_[lane], nullptr)->seat);
  }

  const plugin::Bot& bot_;
  bool is_shared_ = is_shared_worker;
  LaneVariables* variables_;
  std::uint64_t view_size_;
  bool logged_;
  plugin::AbiBotContext bot_context_;
  // Keeps the lanes next to each other in memory, for `prefetch_ahead`.
  std::pmr::monotonic_buffer_resource lane_memory_;
  std::vector<Lane*> lanes_;
  std::vector<arena_move> legal_;
  std::vector<arena_move> moves_;
  std::vector<plugin::Choice> choices_;  // in a game of orders
  std::uint64_t logged_size_ = 0;
};

[[noreturn]] void serve(HostConnection& host, const arena_game* rules, const LaunchRequest& request,
                        const BotLoader& load) {
  is_shared_worker = request.task == Task::play_shared;
  auto setup = get_setup(host.receive());
  const auto& limits = setup.bot_context.time_limits;
  // It is never freed, because `die` reads it after a refusal has unwound this function.
  clock_source = is_shared_worker ? new plugin::ClockSource(limits)
                                  : new plugin::ClockSource(limits, std::move(setup.readings),
                                                            setup.clock_speed);
  auto& source = *clock_source;
  const auto& data = read_data_index();
  if (!setup.data_folder.empty()) plugin::enter_data_folder(setup.data_folder, data);
  if (!is_shared_worker) source.start();
  const auto [bot, variables] =
      load(setup, data, plugin::Surroundings(source, setup.stream, setup.variation));
  // Each lane would need its own seed.
  if (is_shared_worker && bot.was_seeded_on_loading()) abandon_sharing();
  phase = Phase::playing;
  put_description(host.reply(), bot.description());
  host.send(Frame::loaded);
  if (!is_shared_worker) source.start();
  Lanes lanes(bot, rules, std::move(setup), variables);
  for (;;) {
    lanes.play(host.receive(), host.reply());
    host.send(Frame::answers);
  }
}

}  // namespace

Work prepare_to_play(const std::string& game_path, const LaunchRequest& request,
                     const BotLoader& load) {
  if (game_path.empty()) return [=](HostConnection& host) { serve(host, nullptr, request, load); };
  static const plugin::Library game(game_path);
  return
      [=, rules = game.game_table()](HostConnection& host) { serve(host, &rules, request, load); };
}

}  // namespace arena::jail
