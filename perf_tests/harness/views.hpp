// A job's buffers as Views, and the launch settings of kernels that take one row for each team or
// thread.

#pragma once

#include <Kokkos_Core.hpp>

#include "harness/suite.hpp"

namespace perf {

template <class Exec, class T>
using Array = Kokkos::View<T*, typename Exec::memory_space, Kokkos::MemoryUnmanaged>;

template <class Exec, class T>
Array<Exec, T> array_of(T* data, int count) {
  return Array<Exec, T>(data, count);
}

template <class Exec, class T>
auto scalar_at(T* place) {
  return Kokkos::View<T, typename Exec::memory_space, Kokkos::MemoryUnmanaged>(place);
}

template <class Exec, class Item = Word>
struct Arrays {
  explicit Arrays(const Job& from)
      : in(reinterpret_cast<const Item*>(from.in), from.items),
        out(reinterpret_cast<Item*>(from.out), from.items),
        in_ints(from.in_ints(), from.items),
        out_ints(from.out_ints(), from.items),
        job(from) {}

  template <class View>
  KOKKOS_INLINE_FUNCTION auto row_of(const View& view, int row) const {
    const int begin = job.row_begin(row);
    return Kokkos::subview(view, Kokkos::make_pair(begin, begin + job.row_size(row)));
  }

  Array<Exec, const Item> in;
  Array<Exec, Item> out;
  Array<Exec, const int> in_ints;
  Array<Exec, int> out_ints;
  Job job;
};

enum class RowPer { team, thread };

struct TeamShape {
  static constexpr int automatic = 0;

  int threads;
  int lanes = 1;

  std::string name() const {
    return (threads == automatic ? "AUTO" : std::to_string(threads)) + "x" + std::to_string(lanes);
  }

  // RowPer::thread needs a number of threads.
  template <class Exec>
  Kokkos::TeamPolicy<Exec> policy(int rows, RowPer owner) const {
    if (threads == automatic) return Kokkos::TeamPolicy<Exec>(rows, Kokkos::AUTO, lanes);
    return Kokkos::TeamPolicy<Exec>(owner == RowPer::team ? rows : (rows + threads - 1) / threads,
                                    threads, lanes);
  }
};

// With RowPer::thread the last team may get rows past the end.
template <RowPer Owner, class Member>
KOKKOS_INLINE_FUNCTION int row_number(const Member& member) {
  return Owner == RowPer::team ? member.league_rank()
                               : member.league_rank() * member.team_size() + member.team_rank();
}

inline std::string kokkos_version() {
  return "Kokkos " + std::to_string(KOKKOS_VERSION / 10000) + "." +
         std::to_string(KOKKOS_VERSION / 100 % 100) + "." + std::to_string(KOKKOS_VERSION % 100);
}

}  // namespace perf
