// Launches Kokkos's own team code. A body has the type `Item`, the constants `owner` and
// `scratch_arrays` (how many rows of items it keeps in scratch), and a function run(member, arrays,
// row).

#pragma once

#include "harness/views.hpp"

namespace perf {

using Exec = Kokkos::DefaultExecutionSpace;
using Member = Kokkos::TeamPolicy<Exec>::member_type;

template <class T>
using ScratchArray = Kokkos::View<T*, Exec::scratch_memory_space, Kokkos::MemoryUnmanaged>;

template <RowPer Owner = RowPer::team, int ScratchArrays = 0, class T = Word>
struct RowBody {
  using Item = T;
  using Data = Arrays<Exec, T>;
  static constexpr RowPer owner = Owner;
  static constexpr int scratch_arrays = ScratchArrays;

  // The threads that share a row.
  KOKKOS_INLINE_FUNCTION static auto range(const Member& member, int count) {
    if constexpr (Owner == RowPer::team) {
      return Kokkos::TeamVectorRange(member, count);
    } else {
      return Kokkos::ThreadVectorRange(member, count);
    }
  }

  // A loop over vector lanes ends with a barrier of its own.
  KOKKOS_INLINE_FUNCTION static void barrier(const Member& member) {
    if (Owner == RowPer::team) member.team_barrier();
  }

  template <class Element>
  KOKKOS_INLINE_FUNCTION static ScratchArray<Element> scratch(const Member& member, int count) {
    return ScratchArray<Element>(
        Owner == RowPer::team ? member.team_scratch(0) : member.thread_scratch(0), count);
  }
};

template <class Body>
struct RowKernel {
  typename Body::Data data;

  KOKKOS_INLINE_FUNCTION void operator()(const Member& member) const {
    const int row = row_number<Body::owner>(member);
    if (Body::owner == RowPer::team || row < data.job.rows) Body::run(member, data, row);
  }
};

template <class Body>
void add_kokkos(const char* case_name, const std::string& detail,
                const std::vector<TeamShape>& shapes) {
  const std::string variant = (Body::owner == RowPer::team ? "team" : "lanes") + detail;
  for (const TeamShape shape : shapes) {
    const auto run = [shape](const Job& job) {
      auto policy = shape.policy<Exec>(job.rows, Body::owner);
      const std::size_t bytes =
          Body::scratch_arrays * ScratchArray<typename Body::Item>::shmem_size(job.row_length);
      if (Body::owner == RowPer::team) {
        policy.set_scratch_size(0, Kokkos::PerTeam(bytes));
      } else {
        policy.set_scratch_size(0, Kokkos::PerThread(bytes));
      }
      Kokkos::parallel_for("perf::kokkos", policy, RowKernel<Body>{typename Body::Data(job)});
    };
    add({case_name, "Kokkos", variant, shape.name(), run});
  }
}

}  // namespace perf
