// Cell tables, their rows, and the removal of particles.

#include "grid/calls/entry.hpp"
#include "harness/plain.hpp"

namespace perf::grid {
namespace {

template <class T>
using Table = Kokkos::View<T**, Exec::memory_space, Kokkos::MemoryUnmanaged>;

// Rows have room for twice the mean. Atomics give the same table only if none overflows.
struct BinIntoTable {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const int bins = c.job.size;
    const int width = 2 * (c.n / bins) + 16;
    const auto cells = input(c, c.n, Places{distribution(c), bins});
    const Array<int> counts(c.output<int>(bins), bins);
    const Table<int> table(c.output<int>(std::size_t{1} * bins * width), bins, width);
    const Scalar<std::int64_t> largest(c.memory<std::int64_t>(1));
    ours(c, [=](auto& s) { tp::bin(s, cells.ours(), counts, table, tp::into(largest)); });

    int* const offsets = c.memory<int>(bins + 1);
    int* const order = c.memory<int>(c.n);
    library::bin(c, cells.data, bins, offsets, order);
    const auto fill = KOKKOS_LAMBDA(int i) {
      if (i < bins) counts(i) = offsets[i + 1] - offsets[i];
      const int cell = cells.data[order[i]];
      if (i - offsets[cell] < width) table(cell, i - offsets[cell]) = order[i];
    };
    c.extend_peers("+fill", [=] { Kokkos::parallel_for(Range(0, cells.n), fill); });

    if (tp::bin(Exec(), cells.ours(), counts, table) > std::min(width, longest_serial)) return;
    const auto claim = KOKKOS_LAMBDA(int i) {
      table(cells.data[i], Kokkos::atomic_fetch_add(&counts(cells.data[i]), 1)) = i;
    };
    const auto sort = KOKKOS_LAMBDA(int cell) { sort_by_insertion(table, cell, counts(cell)); };
    c.peer({"plain/atomics+insertion", [=] {
              Kokkos::deep_copy(Exec(), counts, 0);
              Kokkos::parallel_for(Range(0, cells.n), claim);
              Kokkos::parallel_for(Range(0, bins), sort);
            }});
  }
};

// Rows are half full to full.
struct SortRows {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const int width = std::min(c.job.size, longest_serial);
    const int rows = c.n / width;
    const Table<T> table(c.in_place(items<T>(c).data, c.n), rows, width);
    const std::uint64_t seed = c.job.seed;
    const auto counts = input(
        c, rows,
        KOKKOS_LAMBDA(int row) { return width - static_cast<int>(mix(seed + row) % (width / 2)); });
    ours(c, [=](auto& s) { tp::sort_rows(s, table, counts.ours()); });
    plain(
        c, "insertion", rows,
        KOKKOS_LAMBDA(int row) { sort_by_insertion(table, row, counts.data[row]); });
  }
};

// The peer gains from a list that rises, which teamprim is not told.
struct Remove {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const int count = c.job.size;
    const int stride = c.n / count;
    const int left = c.n - count;
    const std::uint64_t seed = c.job.seed;
    const auto removed = input(
        c, count,
        KOKKOS_LAMBDA(int k) { return k * stride + static_cast<int>(mix(seed + k) % stride); });
    const Array<T> array(c.in_place(terms<T>(c).data, c.n), c.n);
    ours(c, [=](auto& s) { tp::remove(s, removed.ours(), array.extent(0), array); });
    plain(
        c, "search", count, KOKKOS_LAMBDA(int k) {
          const int* const list = removed.data;
          if (list[k] >= left) return;
          const int holes = search(count, [&](int at) { return list[at] < left; });
          const int passed =
              search(count - holes, [&](int at) { return list[holes + at] - at <= left + k; });
          array(list[k]) = array(left + k + passed);
        });
  }
};

const Registration tables([] {
  add_if<std::is_same_v<Item, u32>, BinIntoTable>(
      "view/bin_into_table",
      {with_data, no_result, Size::bins,
       on_gpu ? Thresholds{gpu_tuning::least_sampled_claims} : Thresholds{}});
  add<SortRows>("view/sort_rows", {with_data, no_result, Size::row});
  using Few = tp::detail::FewHoles<tp::detail::LongSpan<int>>;
  add<Remove>("view/remove",
              {any_data, no_result, Size::k, {}, {tp::detail::most_unstaged<Few>, Few::most}});
});

}  // namespace
}  // namespace perf::grid
