#include "view/cases.hpp"

#include <cmath>

namespace view_test {
namespace {

Segments cut(const char* name, int items, int margin, const std::function<int()>& next_length) {
  vector<int> offsets{margin};
  while (offsets.back() < margin + items)
    offsets.push_back(std::min(offsets.back() + next_length(), margin + items));
  return {name, offsets, items + 2 * margin};
}

}  // namespace

vector<int> positions(int count) {
  vector<int> all(static_cast<std::size_t>(count));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

int spare_places(int turn, int needed) {
  const int choices[] = {0, 5, -needed / 3, 2, -needed};
  return choices[turn % 5];
}

Ranks reversed(Ranks ranks) {
  // Infinities move inwards, to values that no double has, and make room for the NaNs.
  constexpr long double most = std::numeric_limits<long double>::max();
  for (long double& rank : ranks) {
    rank = std::isnan(rank) ? -std::numeric_limits<long double>::infinity()
                            : -std::clamp(rank, -most, most);
  }
  return ranks;
}

vector<int> sorted_order(const Ranks& ranks) { return sorted_order(ranks, {0, size_of(ranks)}); }

vector<int> sorted_order(const Ranks& ranks, const vector<int>& offsets) {
  vector<int> order = positions(size_of(ranks));
  const long double* const rank = ranks.data();
  for (int s = 0; s + 1 < size_of(offsets); ++s) {
    std::sort(order.data() + offsets[s], order.data() + offsets[s + 1], [rank](int a, int b) {
      if (rank[a] < rank[b] || rank[b] < rank[a]) return rank[a] < rank[b];
      return std::isnan(rank[a]) == std::isnan(rank[b]) ? a < b : std::isnan(rank[b]);
    });
  }
  return order;
}

vector<int> runs_for(Random& random, int count, int turn) {
  const int longest[] = {1, 4, 40000, 70, 3000};
  return random.runs<int>(count, longest[turn % 5]);
}

Segments uneven_segments(int items) {
  Random random(7);
  int made = 0;
  return cut("power law", items, 0, [&] {
    return ++made == 100 ? items / 3 : items / (1 + random.below(items)) - random.below(2);
  });
}

vector<Segments> segment_mixes(int items) {
  Random random(8);
  int step = 0;
  const int sparse = items / 16;
  return {
      cut("1 to 32", items / 2, 0, [&] { return 1 + random.below(32); }),
      cut("60 to 99", items / 2, 3, [&] { return 60 + random.below(40); }),
      cut("1 to 2048", items, 0, [&] { return 1 + random.below(2048); }),
      cut("one huge", items, 5001, [&] { return items; }),
      uneven_segments(items),
      cut("mostly empty", sparse, 1, [&] { return random.below(40) == 0 ? random.below(30) : 0; }),
      cut("single items", sparse, 0, [] { return 1; }),
      cut("around powers of two", items, 2,
          [&] {
            ++step;
            return (1 << (step / 3 % 15)) + step % 3 - 1;
          }),
      {"all empty", vector<int>(9000, 4), 9},
      {"empty at both ends", {0, 0, 0, 4096, 4096, 8192, 8192, 8192}, 8192},
      {"no segments", {2}, 5},
      {"no items", {0, 0, 0}, 0}};
}

}  // namespace view_test
