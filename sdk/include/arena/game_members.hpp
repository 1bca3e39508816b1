// Part of <arena/game.hpp>: finds the optional members of a game's class.
#ifndef ARENA_GAME_MEMBERS_HPP
#define ARENA_GAME_MEMBERS_HPP

#include <arena/orders.hpp>
#include <arena/picture.hpp>
#include <arena/random.hpp>
#include <utility>

namespace arena::detail {

// A member is found by a call, so a helper with the same name and other arguments does no harm. The
// object is not const here, so that a missing `const` gives an error and not a missing member.
template <class Game>
using Seats = decltype(std::declval<int&>() = std::declval<Game&>().seats());
template <class Game>
using SeatsConstant = std::enable_if_t<std::is_same_v<decltype(&Game::seats), const int*>>;
template <class Game>
using RemoveSeat = decltype(std::declval<Game&>().remove_seat(0));
template <class Game>
using ApplyChance = decltype(&Game::apply_chance);
template <class Game>
using DealNumber = decltype(std::declval<Game&>().deal_number());

template <class Game>
using ViewMember = std::enable_if_t<std::is_member_function_pointer_v<decltype(&Game::view)>>;
template <class Game>
using TypedView = decltype(std::declval<Game&>().view(0, std::declval<typename Game::View&>()));
template <class Game>
using UntypedView = decltype(std::declval<Game&>().view(0, std::declval<void*&>()));
template <class Game>
using ChanceSeenBy = decltype(std::declval<Game&>().chance_seen_by());
template <class Game>
using RevealedTo = decltype(std::declval<Game&>().revealed_to());

template <class Game>
using ApplyOrders = decltype(std::declval<Game&>().apply_orders(
    std::declval<const std::vector<typename Game::Order>*>()));

template <class Game>
using MoveName = decltype(&Game::move_name);
template <class Game>
using Spellings = decltype(&Game::spellings);
template <class Game>
using Describe = decltype(std::declval<Game&>().describe());
template <class Game>
using DescribeFor = decltype(&Game::describe_for);
template <class Game>
using DescribeForSpectators = decltype(std::declval<Game&>().describe_for_spectators());
template <class Game>
using Cell = decltype(std::declval<Game&>().cell(0, 0, std::declval<arena_cell&>()));
template <class Game>
using Draw = decltype(std::declval<Game&>().draw(std::declval<Picture&>()));
template <class Game>
using IsFrame = decltype(std::declval<Game&>().is_frame());

}  // namespace arena::detail

#endif
