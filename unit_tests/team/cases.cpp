#include "team/cases.hpp"

namespace team_test {
namespace {

Items first_of(Items items, int most) {
  items.bytes.resize(static_cast<std::size_t>(std::min(most, items.size())) * items.item_bytes);
  return items;
}

}  // namespace

Case& Case::in_out(const Items& before, const Items& after) {
  arguments.push_back({before, after, std::max(before.size(), after.size())});
  return *this;
}

Case& Case::out(const Items& expected, int spare) {
  arguments.push_back(
      {Items(), first_of(expected, expected.size() + spare), expected.size() + spare});
  return *this;
}

Case& Case::again(int count) {
  arguments.push_back({Items(), Items(), count, arguments.back().stride, Kind::alias});
  return *this;
}

Case& Case::in_to_out(const Items& input, const Items& expected, bool in_place, int spare) {
  if (!in_place) return in(input).out(expected, spare);
  name += ", in place";
  in_out(input, expected);
  arguments.back().count = input.size();
  return again(std::max(input.size(), expected.size()));
}

Case& Case::sink(const Items& expected, int spare) {
  const int capacity = expected.size() + spare;
  return out(expected, spare)
      .in_out(vector<int>(capacity, 0), vector<int>(std::min(capacity, expected.size()), 1));
}

Case& Case::stride(int items) {
  arguments.back().stride = items;
  return *this;
}

Case& Case::repeatable(const Items& like) {
  out(like).arguments.back().kind = Kind::repeatable;
  return *this;
}

vector<int> lengths(int width) {
  return {
      4 * width + 1,  0,         16 * width,     1,  width + 1, 37 * width + 5, 2, 4 * width, 77,
      16 * width + 1, width - 1, 11 * width + 3, 128};
}

int spare_places(int turn, int needed) {
  const int choices[] = {0, 5, -needed / 3, 2, -needed};
  return choices[turn % 5];
}

vector<int> stable_order(int count, const std::function<bool(int, int)>& before) {
  vector<int> order(static_cast<std::size_t>(count));
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return a < b ? !before(b, a) : before(a, b); });
  return order;
}

}  // namespace team_test
