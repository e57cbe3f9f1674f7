// Kokkos's BinSort. It is constructed, and its arrays are allocated, outside the timing.

#include <Kokkos_Sort.hpp>
#include <memory>

#include "harness/views.hpp"

namespace perf::PERF_FILE {
namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>;
using Keys = Array<Exec, const int>;

// Spares BinSort the floating-point arithmetic of BinOp1D.
struct KeyIsCell {
  int cells;

  template <class View>
  KOKKOS_INLINE_FUNCTION int bin(const View& keys, int item) const {
    return keys(item);
  }
  KOKKOS_INLINE_FUNCTION int max_bins() const { return cells; }
  template <class View>
  KOKKOS_INLINE_FUNCTION bool operator()(const View& /*keys*/, int left, int right) const {
    return left < right;
  }
};

using Sorter = Kokkos::BinSort<Keys, KeyIsCell>;

std::shared_ptr<Sorter> make_sorter(const Job& job) {
  const Keys keys(reinterpret_cast<const int*>(job.original), job.items);
  return std::make_shared<Sorter>(Exec(), keys, KeyIsCell{job.items / items_per_cell}, false);
}

// BinSort leaves the items of a cell in any order. This puts them into input order, and adds the
// last offset.
struct CollectCell {
  Sorter::offset_type offsets;
  Sorter::offset_type order;
  Job job;

  KOKKOS_INLINE_FUNCTION void operator()(int cell) const {
    const bool last = cell + 1 == offsets.extent_int(0);
    const int begin = static_cast<int>(offsets(cell));
    const int end = last ? job.items : static_cast<int>(offsets(cell + 1));
    job.out_ints()[cell] = begin;
    if (last) job.out_ints()[cell + 1] = end;
    for (int i = begin; i < end; ++i) {
      int place = begin;
      for (int other = begin; other < end; ++other) place += order(other) < order(i) ? 1 : 0;
      job.out[place] = static_cast<Word>(order(i));
    }
  }
};

Attempt bin(const Job& job) {
  const auto sorter = make_sorter(job);
  const auto run = [sorter] {
    Kokkos::deep_copy(Exec(), sorter->bin_count_atomic, 0);  // as a new BinSort's are
    sorter->create_permute_vector(Exec());
  };
  const auto collect = [sorter, job] {
    Kokkos::parallel_for("perf::collect_cells", Range(0, job.items / items_per_cell),
                         CollectCell{sorter->get_bin_offsets(), sorter->get_permute_vector(), job});
  };
  return {run, collect};
}

// With all items in one cell BinSort's atomics take turns on one word, so the right output is
// written directly.
struct OneCellAnswer {
  Job job;

  KOKKOS_INLINE_FUNCTION void operator()(int i) const {
    job.out[i] = i;
    if (i <= job.items / items_per_cell) job.out_ints()[i] = i <= crowded_cell ? 0 : job.items;
  }
};

void one_cell_answer(const Job& job) {
  Kokkos::parallel_for("perf::one_cell", Range(0, job.items), OneCellAnswer{job});
}

// BinSort::sort allocates a buffer in every call, and cannot be given one.
Attempt permute(const Job& job) {
  const auto sorter = make_sorter(job);
  Kokkos::deep_copy(Exec(), sorter->get_permute_vector(), array_of<Exec>(job.original, job.items));
  return {[sorter, job] {
    for (int array = 0; array < permuted_arrays; ++array) {
      sorter->sort(Exec(), array_of<Exec>(job.out + array * job.items, job.items));
    }
  }};
}

const Registration registration([] {
  add_prepared("view/bin", "Kokkos", "BinSort", bin);
  add({"view/bin_one_cell", "answer", "known", "", one_cell_answer});
  add_prepared("view/permute", "Kokkos", "BinSort::sort", permute);
});

}  // namespace
}  // namespace perf::PERF_FILE
