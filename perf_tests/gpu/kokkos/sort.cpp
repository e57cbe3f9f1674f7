// Kokkos's nested sorts, in place and on a copy in scratch.

#include <Kokkos_NestedSort.hpp>

#include "gpu/kokkos/rows.hpp"

namespace perf::PERF_FILE {
namespace {

template <RowPer Owner, class Keys>
KOKKOS_INLINE_FUNCTION void sort(const Member& member, const Keys& keys) {
  if constexpr (Owner == RowPer::team) {
    Kokkos::Experimental::sort_team(member, keys);
  } else {
    Kokkos::Experimental::sort_thread(member, keys);
  }
}

template <RowPer Owner, class Keys, class Values>
KOKKOS_INLINE_FUNCTION void sort(const Member& member, const Keys& keys, const Values& values) {
  if constexpr (Owner == RowPer::team) {
    Kokkos::Experimental::sort_by_key_team(member, keys, values);
  } else {
    Kokkos::Experimental::sort_by_key_thread(member, keys, values);
  }
}

template <RowPer Owner, bool WithValues>
struct InPlace : RowBody<Owner> {
  KOKKOS_INLINE_FUNCTION static void run(const Member& member, const Arrays<Exec>& data, int row) {
    if constexpr (WithValues) {
      sort<Owner>(member, data.row_of(data.out, row), data.row_of(data.out_ints, row));
    } else {
      sort<Owner>(member, data.row_of(data.out, row));
    }
  }
};

// The threads of a team must take equal amounts of scratch, so a row uses the beginning of room for
// the longest. The sorts end with a barrier.
template <RowPer Owner, bool WithValues, class Key = Word>
struct Staged : RowBody<Owner, WithValues ? 2 : 1, Key> {
  using Base = RowBody<Owner, WithValues ? 2 : 1, Key>;

  template <class T>
  KOKKOS_INLINE_FUNCTION static ScratchArray<T> room(const Member& member, const Job& job,
                                                     int count) {
    return ScratchArray<T>(Base::template scratch<T>(member, job.row_length).data(), count);
  }

  KOKKOS_INLINE_FUNCTION static void run(const Member& member, const Arrays<Exec, Key>& data,
                                         int row) {
    const int first = data.job.row_begin(row);
    const int count = data.job.row_size(row);
    const auto keys = room<Key>(member, data.job, count);
    const auto values = WithValues ? room<int>(member, data.job, count) : ScratchArray<int>();
    Kokkos::parallel_for(Base::range(member, count), [&](int i) {
      keys(i) = data.in(first + i);
      if (WithValues) values(i) = data.in_ints(first + i);
    });
    Base::barrier(member);
    if constexpr (WithValues) {
      sort<Owner>(member, keys, values);
    } else {
      sort<Owner>(member, keys);
    }
    Kokkos::parallel_for(Base::range(member, count), [&](int i) {
      data.out(first + i) = keys(i);
      if (WithValues) data.out_ints(first + i) = values(i);
    });
  }
};

template <bool WithValues>
void add_short_rows(const char* name) {
  const std::vector<TeamShape> teams{{32}, {64}, {128}, {1, 32}, {2, 32}};
  const std::vector<TeamShape> lanes{{4, 32}, {8, 16}, {16, 8}};
  add_kokkos<Staged<RowPer::team, WithValues>>(name, "+scratch", teams);
  add_kokkos<InPlace<RowPer::team, WithValues>>(name, "", teams);
  add_kokkos<Staged<RowPer::thread, WithValues>>(name, "+scratch", lanes);
  add_kokkos<InPlace<RowPer::thread, WithValues>>(name, "", {{4, 32}});
}

const Registration registration([] {
  const std::vector<TeamShape> threads{{128}, {256}, {512}};
  // Kokkos has one algorithm, for a comparator too.
  for (const char* name : {"tile/sort_u32", "tile/sort_comparator", "team/sort"}) {
    add_kokkos<Staged<RowPer::team, false>>(name, "+scratch", threads);
  }
  add_kokkos<Staged<RowPer::team, false>>("team/sort", "+scratch",
                                          {{64}, {1024}, {4, 32}, {8, 32}});
  add_kokkos<InPlace<RowPer::team, false>>("team/sort", "", threads);
  add_kokkos<Staged<RowPer::team, true>>("tile/sort_pairs", "+scratch", threads);
  add_kokkos<Staged<RowPer::team, false, std::uint64_t>>("tile/sort_u64", "+scratch", threads);
  add_kokkos<Staged<RowPer::team, false, float>>("tile/sort_float", "+scratch", threads);
  add_short_rows<false>("lanes/sort_128");
  add_short_rows<true>("rows/pairs_60_to_99");
});

}  // namespace
}  // namespace perf::PERF_FILE
