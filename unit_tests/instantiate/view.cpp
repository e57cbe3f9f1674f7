// Instantiates every call of the view scope for the default execution space. It is compiled and
// never run.

#include <teamprim/bin_sort.hpp>
#include <teamprim/teamprim.hpp>

namespace instantiate::view_calls {

namespace tp = teamprim;
using Exec = Kokkos::DefaultExecutionSpace;
using Workspace = tp::Workspace<Exec>;
using Ints = Kokkos::View<int*, Exec>;
using Doubles = Kokkos::View<double*, Kokkos::LayoutStride, Exec>;
using Table = Kokkos::View<int**, Exec>;
using Count = Kokkos::View<std::int64_t, Exec>;

void streams(const Workspace& s, const Ints& a, const Ints& b, const Ints& c, const Doubles& x,
             const Count& count) {
  const auto odd = KOKKOS_LAMBDA(int item) { return item % 2 != 0; };
  tp::inclusive_scan(s, a, b, tp::Max{}, tp::reduce(Exec(), a));
  tp::exclusive_scan(s, a, x, 0.0);
  const int total = tp::counts_to_offsets(s, a, b);
  (void)tp::copy_if(s, tp::iota(total),
                    tp::sink(
                        total, KOKKOS_LAMBDA(int at, int item) { b(at) = item; }),
                    odd, tp::into(count));
  (void)tp::partition_copy(s, a, b, c, odd);
  (void)tp::unique_copy(s, a, a);
  tp::copy_flagged(s, a, b, a, tp::into(count));
  tp::find_if(s, a, odd, tp::into(count));
  tp::adjacent_difference(s, a, b);
  tp::histogram(s, a, b, tp::EvenBins(0, 1000));
  tp::histogram(s, x, b, tp::EvenBins(0.0, 1.0), a);
}

void runs(const Workspace& s, const Ints& a, const Ints& b, const Ints& c, const Doubles& x,
          const Doubles& y) {
  (void)tp::reduce_by_key(s, a, x, b, y);
  (void)tp::reduce_by_key(s, a, x, b, y, tp::InOrder{tp::Sum{}});
  tp::inclusive_scan_by_key(s, a, x, y);
  tp::exclusive_scan_by_key(s, a, x, y, 0);
  (void)tp::unique_by_key_copy(s, a, x, b, y);
  (void)tp::run_length_encode(s, a, b, c);
  (void)tp::run_length_decode(s, b, c, a);
  tp::segmented_reduce(s, x, y, a, 0);
  tp::segmented_inclusive_scan(s, x, y, a);
  tp::segmented_exclusive_scan(s, x, y, a, 0);
  tp::for_each_in_segments(
      s, a, KOKKOS_LAMBDA(int at, int segment, int rank) { b(at) = segment + rank; });
}

void sums(const Workspace& s, const Ints& a, const Ints& b, const Doubles& x, const Doubles& y) {
  tp::reduce(s, x, tp::ExactSum{});
  tp::segmented_reduce(s, x, y, a, 0, tp::ExactSum{});
  tp::histogram(s, a, y, tp::EvenBins(0, 1000), x);
  tp::scatter_add(s, a, b, b);
}

void orders(const Workspace& s, const Ints& a, const Ints& b, const Ints& c, const Table& table) {
  tp::sort(
      s, a, KOKKOS_LAMBDA(int left, int right) { return left % 10 < right % 10; });
  tp::sort_by_key(s, a, b);
  tp::argsort(s, a, b);
  tp::top_k(s, a, b);
  tp::top_k_copy(s, a, c, b);
  tp::segmented_top_k(s, a, c, table);
  tp::segmented_sort(s, a, c);
  tp::segmented_sort_by_key(s, a, b, c);
  tp::merge(s, a, b, c);
  tp::merge_by_key(s, a, a, b, b, c, tp::flat(table));
  tp::lower_bound(s, a, b, c);
  tp::upper_bound(s, a, b, c);
}

void particles(const Workspace& s, const Ints& a, const Ints& b, const Ints& c, const Doubles& x,
               const Table& table) {
  tp::bin(s, a, b, c);
  tp::fill_holes(s, a, tp::bin(s, a, b, table), c);
  tp::permute(s, c, a, x, table);
  tp::gather(s, c, a, b);
  tp::bin(s, a, b, c, tp::AnyOrder{});
  tp::bin(s, a, b, table, tp::into(Count()));
  tp::sort_rows(s, table, b);
  tp::scatter(s, c, table, Table());
  tp::ArrayList<Exec> list;
  list.add(tp::along(1, table));
  const auto pairs = tp::accessor<double>(
      x.extent(0), KOKKOS_LAMBDA(int i) { return x(i); },
      KOKKOS_LAMBDA(int i, double item) { x(i) = item; });
  const Kokkos::View<char*, Exec> buffer("buffer", tp::packed_bytes(list, pairs));
  tp::pack(s, tp::iota(1, 2), buffer, list, pairs);
  tp::remove(s, c, 9, list, pairs);
  tp::unpack(s, buffer, 0, 1, list, pairs);
  tp::segmented_inclusive_scan(s, a, a, tp::segments(b, c));
  tp::BinSort<Ints, Kokkos::BinOp1D<Ints>> sorter(s, a, {8, 0, 100});
  sorter.create_permute_vector(s);
  sorter.sort(s, a, x);
}

}  // namespace instantiate::view_calls
