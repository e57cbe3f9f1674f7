// The arguments of one call and what it must leave in them. Kernels find them by their index, in
// the order listed.

#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "support/compare.hpp"
#include "support/random.hpp"

namespace team_test {

using namespace support;
using std::vector;

template <class T>
int size_of(const vector<T>& items) {
  return static_cast<int>(items.size());
}

struct Items {
  Items() = default;
  template <class T>
  Items(const vector<T>& items) : item_bytes(sizeof(T)), text(describe<T>) {
    if constexpr (std::is_same_v<T, bool>) {
      bytes.assign(items.begin(), items.end());
    } else if (!items.empty()) {
      bytes.assign(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
    }
  }
  int size() const { return static_cast<int>(bytes.size()) / item_bytes; }

  std::string bytes;
  int item_bytes = 1;
  std::string (*text)(const void*) = nullptr;
};

class Case {
 public:
  enum class Kind { exact, alias, repeatable };
  /// `before` and `after` may be shorter than `count`: the rest starts as junk and must stay as it
  /// started.
  struct Argument {
    Items before;
    Items after;
    int count;
    int stride = 1;
    Kind kind = Kind::exact;
  };

  explicit Case(std::string label = "random") : name(std::move(label)) {}

  Case& in(const Items& items) { return in_out(items, items); }
  Case& in_out(const Items& before, const Items& after);
  /// With `spare` more places than needed, or fewer if negative.
  Case& out(const Items& expected, int spare = 0);
  /// The previous argument's memory once more, as `count` items.
  Case& again(int count);
  /// Two arguments: an input, then an output that starts at the same place or lies apart.
  Case& in_to_out(const Items& input, const Items& expected, bool in_place, int spare = 0);
  /// Two arguments: what a sink receives, and how often for each position.
  Case& sink(const Items& expected, int spare = 0);
  /// Spreads the previous argument out.
  Case& stride(int items);
  /// An output, as long as `like`, that may end up holding anything as long as it is always the
  /// same.
  Case& repeatable(const Items& like);

  template <class T>
  Case& value(const T& item) {
    return in(vector<T>(1, item));
  }
  /// What every thread must get back.
  template <class T>
  Case& result(const T& item) {
    return in_out(vector<T>(2, item), vector<T>(3, item));
  }

  std::string name;
  vector<Argument> arguments;
};

using Cases = vector<Case>;

/// Lengths on both sides of what `width` threads hold at one, four and sixteen items each, and some
/// beyond.
vector<int> lengths(int width);

/// The spare places of an output that depends on the data: by turns none, some, too few and no room
/// at all.
int spare_places(int turn, int needed);

vector<int> stable_order(int count, const std::function<bool(int, int)>& before);

template <class T>
vector<T> permuted(const vector<T>& items, const vector<int>& order) {
  vector<T> result;
  result.reserve(order.size());
  for (const int i : order) result.push_back(items[i]);
  return result;
}

template <class To, class From>
vector<To> converted(const vector<From>& items) {
  return vector<To>(items.begin(), items.end());
}

/// Two columns of a row-major matrix.
template <class T>
vector<T> interleaved(const vector<T>& left, const vector<T>& right) {
  vector<T> matrix;
  for (int i = 0; i < size_of(left); ++i) matrix.insert(matrix.end(), {left[i], right[i]});
  return matrix;
}

/// init, then the fold up to each item.
template <class T, class Item, class Op>
vector<T> folds(const vector<Item>& items, const T& init, const Op& op) {
  vector<T> all(1, init);
  for (const Item& item : items) all.push_back(op(all.back(), static_cast<T>(item)));
  return all;
}

template <class T>
vector<T> slice(const vector<T>& items, int first, int last) {
  return vector<T>(items.begin() + first, items.begin() + last);
}

}  // namespace team_test
