// The arrays of the tests of slips.

#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>
#include <vector>

#include "support/support.hpp"

#include "support/stops.hpp"

namespace slips_test {

using namespace support;
using std::int64_t;
using std::vector;

template <class T>
inline constexpr T most = std::numeric_limits<T>::max();

template <class Exec>
inline constexpr bool on_gpu = !std::is_same_v<typename Exec::memory_space, Kokkos::HostSpace>;

/// Makes Views with guards around them, which last as long as it does.
template <class Exec>
class Arrays {
 public:
  template <class T>
  using View = Kokkos::View<T*, typename Exec::memory_space>;

  template <class T>
  View<T> of(const vector<T>& items) {
    const auto buffer = std::make_shared<Buffer<Exec, T>>(items);
    held_.push_back(buffer);
    return buffer->view();
  }

  template <class T>
  View<T> zeros(int count) {
    return of(vector<T>(static_cast<std::size_t>(count)));
  }

  template <class T>
  Kokkos::View<T, typename Exec::memory_space> scalar() {
    return Kokkos::View<T, typename Exec::memory_space>(zeros<T>(1).data());
  }

 private:
  vector<std::shared_ptr<void>> held_;
};

/// The items of a contiguous View of any rank.
template <class View>
auto items_of(const View& view) {
  using T = typename View::non_const_value_type;
  vector<T> items(view.size(), junk<T>());
  using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;
  const std::size_t bytes = items.size() * sizeof(T);
  Kokkos::deep_copy(Kokkos::View<char*, Kokkos::HostSpace, Unmanaged>(
                        reinterpret_cast<char*>(items.data()), bytes),
                    Kokkos::View<const char*, typename View::memory_space, Unmanaged>(
                        reinterpret_cast<const char*>(view.data()), bytes));
  return items;
}

inline vector<int> counting(int count, int from = 0) {
  vector<int> numbers(static_cast<std::size_t>(count));
  std::iota(numbers.begin(), numbers.end(), from);
  return numbers;
}

}  // namespace slips_test
