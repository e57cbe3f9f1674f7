// Makes view-scope calls and checks them. A test describes a call's arrays, then passes the call to
// `run`.
//
// All of a trial's calls share one workspace, so each finds what the last one left there. Many are
// audited as well: they are repeated on fresh workspaces under Kokkos Tools, to check labels, the
// instance, limits, and that a second call neither allocates nor fences.

#pragma once

#include "support/lazy.hpp"
#include "view/arrays.hpp"
#include "view/crowd.hpp"

namespace view_test {

struct Stride {
  int items;
};

struct IsOdd {
  KOKKOS_FUNCTION bool operator()(int item) const { return item % 2 != 0; }
};

/// A comparator that the library knows nothing about, with many ties.
struct ByShift {
  KOKKOS_FUNCTION static unsigned rank(const Affine& key) { return key.shift % 61; }
  KOKKOS_FUNCTION bool operator()(const Affine& a, const Affine& b) const {
    return rank(a) < rank(b);
  }
};

template <class Exec>
class Trial {
 public:
  using Workspace = tp::Workspace<Exec>;
  using Call = std::function<void(const Workspace&)>;
  using Memory = typename Exec::memory_space;
  template <class T>
  using Flat = Kokkos::View<T*, Memory>;
  template <class T>
  using Strided = Kokkos::View<T*, Kokkos::LayoutStride, Memory>;

  Trial();
  ~Trial();

  /// Calls body(length, turn) for lengths on both sides of the tile sizes, in no order; `few` has
  /// just some.
  void each_length(const std::function<void(int, int)>& body);
  void few_lengths(const std::function<void(int, int)>& body);
  void sort_lengths(const std::function<void(int, int)>& body);
  /// Calls body(segments) for every mix of segment lengths.
  void each_mix(const std::function<void(const Segments&)>& body);
  static bool on_gpu() { return !std::is_same_v<Memory, Kokkos::HostSpace>; }
  /// A length of many tiles that this space gets through quickly, and one that takes longer.
  static int medium();
  static int large();
  /// Where time allows, enough 32-bit keys for the radix passes of the CUDA back end.
  static int large_for_sorts();

  template <class T>
  Flat<T> in_out(const vector<T>& before, const vector<T>& after) {
    return flat<T>(before, after, std::max(size_of(before), size_of(after)));
  }
  template <class T>
  Strided<T> in_out(const vector<T>& before, const vector<T>& after, Stride stride) {
    return strided<T>(before, after, std::max(size_of(before), size_of(after)), stride);
  }
  template <class T>
  Flat<T> in(const vector<T>& items) {
    return in_out(items, {});
  }
  template <class T>
  Strided<T> in(const vector<T>& items, Stride stride) {
    return in_out(items, {}, stride);
  }
  /// With `spare` more places than needed, or fewer if negative.
  template <class T>
  Flat<T> out(const vector<T>& expected, int spare = 0) {
    return flat<T>(vector<T>(), expected, size_of(expected) + spare);
  }
  template <class T>
  Strided<T> out(const vector<T>& expected, int spare, Stride stride) {
    return strided<T>(vector<T>(), expected, size_of(expected) + spare, stride);
  }
  /// An array that may end up holding anything.
  template <class T, class... Strides>
  auto open(const vector<T>& before, Strides... stride) {
    const auto view = in(before, stride...);
    arrays_.leave_open();
    return view;
  }
  /// A rank-0 View for tp::into.
  template <class T>
  Kokkos::View<T, Memory> result(const T& expected) {
    return Kokkos::View<T, Memory>(out(vector<T>(1, expected)).data());
  }
  /// A flag that must stay 0.
  int* misused() { return in(vector{0}).data(); }
  /// A generated input that notices positions outside it.
  template <class T>
  tp::Generated<int, support::Lookup<T>> lazy(const vector<T>& items) {
    return tp::generate(size_of(items),
                        support::Lookup<T>{in(items).data(), size_of(items), misused()});
  }
  /// A sink that counts its calls for each position.
  template <class T>
  tp::Sink<void, int, support::Record<T>> sink(const vector<T>& expected, int spare = 0) {
    const int capacity = size_of(expected) + spare;
    const auto hits =
        in_out(vector<int>(capacity, 0), vector<int>(std::min(capacity, size_of(expected)), 1));
    return tp::sink(capacity, support::Record<T>{out(expected, spare).data(), hits.data()});
  }

  /// The next call is audited, and must need no more workspace than this.
  void within(double bytes) { most_bytes_ = bytes; }

  /// Makes the call, checks the arrays and frees them.
  void run(const Call& call) { check(call, false); }

  /// The same after calls that the test made itself.
  void check();

  /// The same for a call with a value. call(workspace) returns it, and call(workspace,
  /// tp::into(view)) must not wait.
  template <class T, class F>
  void run(const T& expected, const F& call) {
    if (!waits_next()) {
      const auto into = tp::into(result(expected));
      static_assert(std::is_void_v<decltype(call(workspace, into))>);
      check([&](const Workspace& on) { call(on, into); }, false);
      return;
    }
    static_assert(std::is_same_v<decltype(call(workspace)), T>);
    check([&](const Workspace& on) { expect_same(vector<T>(1, call(on)), vector<T>(1, expected)); },
          true);
  }

  /// Makes the call many times. Each must leave the same bits in the open arrays, also on a crowded
  /// GPU.
  void repeat(const Call& call);
  static int repeated_length() { return on_gpu() ? 1000000 : medium(); }

  /// The call must throw for want of memory, and write nothing.
  void fails_to_allocate(const Call& call);

  /// The call must throw std::invalid_argument, name itself and write nothing. The arrays stay for
  /// further calls.
  void refuses(const std::string& name, const Call& call);

  Random random{1};
  const Instance<Exec> instance;
  Workspace workspace{instance.space};

 private:
  template <class T>
  Flat<T> flat(const Items& before, const Items& after, int count) {
    return Flat<T>(static_cast<T*>(arrays_.add(before, after, count, 1)), count);
  }
  template <class T>
  Strided<T> strided(const Items& before, const Items& after, int count, Stride stride) {
    void* const data = arrays_.add(before, after, count, stride.items);
    return Strided<T>(static_cast<T*>(data), Kokkos::LayoutStride(count, stride.items));
  }

  bool waits_next() const { return most_bytes_ < 0 && calls_ % 2 == 0; }
  static void expect_same(const Items& actual, const Items& expected);
  void check(const Call& call, bool waits);
  void audit(const Call& call, bool waits);

  Arrays arrays_;
  Crowd<Exec> crowd_;
  std::uint32_t number_;
  int calls_ = 0;
  double most_bytes_ = -1;
};

/// Items [first, last) of a View, as the same type.
template <class View>
View part(const View& view, int first, int last) {
  return Kokkos::subview(view, std::make_pair(first, last));
}

}  // namespace view_test
