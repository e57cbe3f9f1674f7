// Runs tile calls on many cases in one launch, a team for each case.
//
// A Case lists inputs and expected outputs. A call is a type that derives from Uses<its tags> and
// has `static void run(team, Io&)`, which takes the inputs and puts the outputs in the same order.
// Only that small kernel is compiled for each space and shape. A policy lists no tag beyond those,
// so that scratch is as tight as users get it.

#pragma once

#include "support/support.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

namespace tile_test {

using namespace support;
using std::vector;
using tp::Blocked;
using tp::Shape;
using tp::Striped;
using tp::WarpStriped;

struct Case {
  struct Part {
    const char* name;
    std::string bytes;
    int count;
    int item_bytes;
    bool in_every_thread;
    std::string (*describe)(const void*);
  };

  template <class T>
  Case& in(const vector<T>& items) {
    return add(inputs, "", items);
  }
  template <class T>
  Case& in_value(const T& item) {
    return add(inputs, "", &item, 1, sizeof(T), false, nullptr);
  }
  template <class T>
  Case& out(const char* what, const vector<T>& items) {
    return add(outputs, what, items);
  }
  /// A value that every thread must get.
  template <class T>
  Case& out_value(const char* what, const T& item) {
    return add(outputs, what, &item, 1, sizeof(T), true, describe<T>);
  }

  const char* name;
  vector<Part> inputs;
  vector<Part> outputs;

 private:
  template <class T>
  Case& add(vector<Part>& parts, const char* what, const vector<T>& items) {
    return add(parts, what, items.data(), items.size(), sizeof(T), false, describe<T>);
  }
  Case& add(vector<Part>& parts, const char* what, const vector<bool>& items);
  Case& add(vector<Part>& parts, const char* what, const void* items, std::size_t count,
            std::size_t item_bytes, bool in_every_thread, std::string (*text)(const void*));
};

class Cases {
 public:
  Cases();
  Cases(Cases&&) noexcept;
  ~Cases();

  /// The reference lasts until the next call.
  Case& add(const char* name = "random");
  const vector<Case>& all() const { return cases_; }

 private:
  vector<Case> cases_;
};

/// Empty, short, around a warp, random, nearly full and full.
vector<int> lengths(int tile_size);

/// 0, 1, ..., count - 1.
vector<int> positions(int count);

/// Item i is items[order[i]].
template <class T>
vector<T> permuted(const vector<T>& items, const vector<int>& order) {
  vector<T> result;
  for (const int i : order) result.push_back(items[i]);
  return result;
}

/// The positions 0 to count - 1, stably sorted by `before`.
vector<int> stable_order(int count, const std::function<bool(int, int)>& before);

template <class T>
int size_of(const vector<T>& items) {
  return static_cast<int>(items.size());
}

/// A Part as a kernel sees it.
struct Slot {
  void* data;
  int count;
  int item_bytes;
  int actual_count;  // what the kernel had instead, if they differ
  int actual_item_bytes;
};

class Io {
 public:
  KOKKOS_FUNCTION Io(Slot* inputs, Slot* outputs, int rank)
      : input_(inputs), output_(outputs), rank_(rank) {}

  /// The length of the next input.
  KOKKOS_FUNCTION int count() const { return input_->count; }

  template <class T>
  KOKKOS_FUNCTION const T* array() {
    return static_cast<const T*>((input_++)->data);
  }

  template <class T>
  KOKKOS_FUNCTION T value() {
    return *array<T>();
  }

  /// Any arrangement but Blocked needs the tag Arranging<Arrangement, T>.
  template <class T, class Arrangement = Blocked, class Team>
  KOKKOS_FUNCTION auto tile(const Team& team) {
    const int length = count();
    const Read<T> read{array<T>()};
    if constexpr (std::is_same_v<Arrangement, Blocked>) {
      return tp::make_tile(team, length, read);
    } else if constexpr (std::is_same_v<Arrangement, Striped>) {
      return tp::load(team, read.from, 0, length);
    } else {
      return tp::exchange<Arrangement>(team, tp::make_tile(team, length, read));
    }
  }

  /// Where the next output goes, for a call that writes to memory.
  template <class T>
  KOKKOS_FUNCTION T* destination(int length) {
    Slot& slot = *output_++;
    if (length != slot.count || sizeof(T) != slot.item_bytes * std::size_t{1}) {
      slot.actual_count = length;
      slot.actual_item_bytes = sizeof(T);
      return nullptr;
    }
    return static_cast<T*>(slot.data);
  }

  template <class Tile>
  KOKKOS_FUNCTION void put(const Tile& items) {
    using T = typename Tile::value_type;
    if (T* const to = destination<T>(items.size())) items.for_each(Write<T>{to});
  }

  template <class T>
  KOKKOS_FUNCTION void put_value(const T& item) {
    if (T* const to = destination<T>(1)) to[rank_] = item;
  }

 private:
  template <class T>
  struct Read {
    const T* from;
    KOKKOS_FUNCTION T operator()(int i) const { return from[i]; }
  };
  template <class T>
  struct Write {
    T* to;
    KOKKOS_FUNCTION void operator()(int i, const T& item) const { to[i] = item; }
  };

  Slot* input_;
  Slot* output_;
  int rank_;
};

template <class... Tags>
struct Uses {
  template <class Exec, class TileShape>
  using Policy = tp::TilePolicy<Exec, TileShape, Tags...>;
};

/// What Io::tile needs. Only WarpStriped adds scratch.
template <class Arrangement, class T>
using Arranging = std::conditional_t<std::is_same_v<Arrangement, WarpStriped>, tp::Exchange<T>,
                                     tp::Load<T, tp::Access::Striped>>;

/// The slots of all cases: each case has its inputs and then its outputs.
struct Table {
  Slot* slots;
  int inputs;
  int outputs;
};

struct Target {
  const char* space;
  bool on_gpu;
  int threads;
  int tile_size;
  void (*start)(const Table&, int teams);
};

/// Fails the running test at the first outputs that differ.
void run_cases(const Target& target, Cases (*make_cases)(int tile_size));

template <class Policy, class Call>
struct Kernel {
  Table table;

  KOKKOS_FUNCTION void operator()(const typename Policy::member_type& member) const {
    const typename Policy::team_type team(member);
    Slot* const slots = table.slots + member.league_rank() * (table.inputs + table.outputs);
    Io io(slots, slots + table.inputs, hardware_rank(member));
    Call::run(team, io);
  }
};

template <class Exec, class Policy, class Call>
void start(const Table& table, int teams) {
  const Kernel<Policy, Call> kernel{table};
#ifdef TEAMPRIM_TEST_SIMULATOR
  if constexpr (is_device<Exec>) {
    // Several cases follow each other on one scratch, which every call must therefore leave free.
    simt::run_grid(Policy::teams(Exec{}, teams).request(), 3, kernel);
  } else
#endif
  {
    launch(Policy::teams(Exec{}, teams), kernel);
  }
}

template <class Exec, class TileShape, class Call>
void check(Cases (*make_cases)(int tile_size)) {
  using Policy = typename Call::template Policy<Exec, TileShape>;
  run_cases({Exec::name(), !std::is_same_v<typename Exec::memory_space, Kokkos::HostSpace>,
             is_device<Exec> ? Policy::threads : 1, Policy::tile_size, start<Exec, Policy, Call>},
            make_cases);
}

}  // namespace tile_test
