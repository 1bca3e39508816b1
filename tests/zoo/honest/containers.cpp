// Verdict: ok
#include <algorithm>
#include <list>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "zoo.h"

EACH_MOVE {
  std::unordered_map<std::string, std::list<int>> by_name;
  for (int back = 0; back < 30; ++back)
    by_name[std::to_string(arena_their_move(turn, back))].push_back(back);
  std::vector<std::shared_ptr<std::size_t>> sizes;
  for (const auto& [name, moments] : by_name)
    sizes.push_back(std::make_shared<std::size_t>(moments.size()));
  std::stable_sort(sizes.begin(), sizes.end(), [](auto one, auto other) { return *one < *other; });
  return *sizes.back() % 3;
}
