// The arrays of one call in a space's memory, each with what the call must leave in it.

#pragma once

#include "support/support.hpp"

#include <memory>
#include <string>

#include "view/cases.hpp"

namespace view_test {

struct Items {
  template <class T>
  Items(const vector<T>& items) : item_bytes(sizeof(T)), text(describe<T>) {
    if constexpr (std::is_same_v<T, bool>) {
      bytes.assign(items.begin(), items.end());
    } else if (!items.empty()) {
      bytes.assign(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
    }
  }

  std::string bytes;
  std::size_t item_bytes;
  std::string (*text)(const void*);
};

class Arrays {
 public:
  explicit Arrays(bool on_gpu) : on_gpu_(on_gpu) {}

  /// An array of `count` items, `stride` apart. `before` and `after` are cut to that length. What
  /// lies beyond and between them starts as junk and must stay as it started. Every third call's
  /// arrays are poorly aligned.
  void* add(const Items& before, const Items& after, int count, int stride);
  /// Lets the last array end up holding anything.
  void leave_open() { arrays_.back().open = true; }
  /// Expects of the open arrays what they hold now.
  void close();

  void restore() const;
  testing::AssertionResult are_right() const { return hold(&Array::after); }
  testing::AssertionResult are_untouched() const { return hold(&Array::before); }
  /// Checks the guards and frees the arrays.
  void clear();

 private:
  struct Array {
    std::shared_ptr<Bytes> memory;
    Items before;
    Items after;
    bool open;
  };

  testing::AssertionResult hold(Items Array::*state) const;

  bool on_gpu_;
  std::size_t calls_ = 0;
  vector<Array> arrays_;
};

}  // namespace view_test
