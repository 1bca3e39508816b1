#include "engine/jail/worker/serve.hpp"

#include <cstring>
#include <memory_resource>
#include <utility>

#include "engine/jail/worker/allocation.hpp"
#include "engine/jail/worker/descriptors.hpp"
#include "engine/jail/worker/failure_report.hpp"
#include "engine/jail/worker/files.hpp"
#include "engine/jail/worker/lane_variables.hpp"
#include "engine/jail/worker/output.hpp"
#include "engine/jail/worker/stream_watch.hpp"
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
      : seat(bot, bot_context.turn_for(seat_number, stream, its_history), bot_context.game_flags()),
        history(std::move(its_history)) {
    seat.turn().history = history.seats();
  }

  plugin::Seat seat;  // first, for stream_watch
  plugin::History history;
};

constexpr sim::Lane prefetch_distance = 16;
// In a shared worker, a state up to this size lies right after its Lane.
constexpr std::size_t max_room_beside_lane = 2 * kibibyte;

// All games that this worker plays.
class Lanes {
 public:
  Lanes(const LoadedBot& loaded, const arena_game* rules, Setup setup)
      : bot_(loaded.bot),
        variables_(loaded.variables),
        load_copy_(loaded.load_copy),
        has_used_its_seed_(loaded.has_used_its_seed),
        watches_stream_(setup.watches_stream && has_used_its_seed_ == nullptr),
        room_beside_lane_(is_shared_ && plugin::Seat::room_for(bot_) <= max_room_beside_lane
                              ? (plugin::Seat::room_for(bot_) + 63) / 64 * 64
                              : 0),
        first_stream_(setup.stream),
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

  // Lanes mostly come in order, and other processes have used the cache since their last turn. If
  // this were not inlined, GCC would remove the call as having no effect.
  [[gnu::always_inline]] void prefetch(sim::Lane lane) const {
    if (lane >= lanes_.size()) return;
    const auto* start = reinterpret_cast<const char*>(lanes_[lane]);
    // Few bots read the second cache line, which has the middle of the arena_turn.
    __builtin_prefetch(start, 1);
#pragma GCC unroll 8
    for (std::size_t offset = 128; offset < sizeof(Lane); offset += 64)
      __builtin_prefetch(start + offset, 1);
    __builtin_prefetch(start + sizeof(Lane) + plugin::Seat::padding, 1);
  }

  static void end_solo_move() {
    clock_source->end_move();
    stream_watch::allow_for_a_move();
  }

  // Returns the number of moves made.
  [[gnu::noinline]] std::size_t handle_events(WireReader events) {
    arena_move* next_move = moves_.data();
    for (sim::Lane lane = 0; is_shared_ && lane < prefetch_distance; ++lane) prefetch(lane);
    while (!events.rest().empty()) {
      const auto event = events.get<Event>();
      if (event.kind() != Event::ask) [[unlikely]] {
        events = handle_other_event(event, events);
        continue;
      }
      auto& lane = show(event, events.get<sim::MovePair>());
      prefetch(event.lane() + prefetch_distance);
      enter(event.lane());
      *next_move++ = lane.seat.choose();
      if (!is_shared_) end_solo_move();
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
        if (!is_shared_) end_solo_move();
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
    flush_output();
    const std::uint64_t size = printed_size() - std::exchange(logged_size_, printed_size());
    answers.put(size);
    for (const auto piece : last_printed(size)) answers.put_bytes(piece);
  }

  void begin(sim::Lane lane, WireReader& events) {
    const auto seat = events.get<std::int32_t>();
    auto history = is_shared_ ? plugin::History::beside(last_history_, bot_context_.shape())
                              : plugin::History(bot_context_.shape());
    enter(lane);
    const auto& bot =
        lane > 0 && load_copy_ != nullptr ? load_copy_(bot_.runtime_state().surroundings()) : bot_;
    void* place = watches_stream_
                      ? stream_watch::allocate(sizeof(Lane))
                      : lane_memory_.allocate(sizeof(Lane) + room_beside_lane_, alignof(Lane));
    lanes_.push_back(
        new (place) Lane(bot, bot_context_, seat, events.get<arena_random>(), std::move(history)));
    last_history_ = &lanes_[lane]->history;
    if (watches_stream_) stream_watch::start(lanes_[lane]->seat.turn());
    fill_stack_if_faked();
    auto& created = lanes_[lane]->seat;
    room_beside_lane_ > 0 ? created.create_in(lanes_[lane] + 1) : created.create();
  }

  void end(sim::Lane lane, WireReader& events) {
    const auto result = events.get<std::int32_t>();
    std::array<arena_score, plugin::max_seats> scores{};
    for (int seat = 0; seat < bot_context_.shape().seats; ++seat)
      scores[seat] = events.get<arena_score>();
    enter(lane);
    lanes_[lane]->seat.finish(result, scores);
    if (!is_shared_ && !may_have_used_chance(lanes_[lane]->seat)) send_remark(Frame::no_chance);
    // The history must stay, because it also holds the histories of later lanes.
    std::destroy_at(&std::exchange(lanes_[lane], nullptr)->seat);
  }

  bool may_have_used_chance(plugin::Seat& seat) const {
    if (watches_stream_ && !stream_watch::finish()) return true;
    if (seat.runtime_state().has_given_chance() ||
        std::memcmp(&seat.turn().random, &first_stream_, sizeof first_stream_) != 0) {
      return true;
    }
    // If there can be no proof, the check must not promise one.
    return has_used_its_seed_ != nullptr ? has_used_its_seed_() : !Registers::can_step;
  }

  const plugin::Bot& bot_;
  bool is_shared_ = is_shared_worker;
  LaneVariables* variables_;
  decltype(LoadedBot::load_copy) load_copy_;
  bool (*has_used_its_seed_)();
  bool watches_stream_;
  std::size_t room_beside_lane_;
  arena_random first_stream_;
  std::uint64_t view_size_;
  bool logged_;
  plugin::AbiBotContext bot_context_;
  // Keeps the lanes next to each other in memory, for `prefetch`.
  std::pmr::monotonic_buffer_resource lane_memory_;
  std::vector<Lane*> lanes_;
  const plugin::History* last_history_ = nullptr;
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
  const auto loaded =
      load(setup, data, plugin::Surroundings(source, setup.stream, setup.variation));
  const auto& bot = loaded.bot;
  // Each lane would need its own seed.
  if (is_shared_worker && bot.was_seeded_on_loading()) abandon_sharing();
  phase = Phase::playing;
  put_description(host.reply(), bot.description());
  host.send(Frame::loaded);
  if (!is_shared_worker) source.start();
  Lanes lanes(loaded, rules, std::move(setup));
  for (;;) {
    lanes.play(host.receive(), host.reply());
    // A jailed bot's output is read only for a log or after a failure, and those flush it.
    if (request.trusted) flush_output();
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
