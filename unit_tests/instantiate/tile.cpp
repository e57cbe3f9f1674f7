// Instantiates every tile primitive for the default execution space. It is compiled and never run:
// with nvcc, this is what a machine without a GPU can check of the device code.

#include <cstdint>

#include <teamprim/teamprim.hpp>

namespace instantiate::tile_calls {

namespace tp = teamprim;
using Exec = Kokkos::DefaultExecutionSpace;
using Ints = Kokkos::View<int*, Exec>;
using Doubles = Kokkos::View<double*, Exec>;

template <tp::Access Method>
void copy(const Ints& in, const Ints& out) {
  using Policy =
      tp::TilePolicy<Exec, tp::Shape<48, 4, 2>, tp::Load<int, Method>, tp::Store<int, Method>>;
  Kokkos::parallel_for(
      Policy::over(Exec(), in.size()), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        tp::store(team, out, tp::load(team, in));
      });
}

template void copy<tp::Access::Auto>(const Ints&, const Ints&);
template void copy<tp::Access::Direct>(const Ints&, const Ints&);
template void copy<tp::Access::Striped>(const Ints&, const Ints&);
template void copy<tp::Access::Vectorize>(const Ints&, const Ints&);
template void copy<tp::Access::Transpose>(const Ints&, const Ints&);
template void copy<tp::Access::WarpTranspose>(const Ints&, const Ints&);
template void copy<tp::Access::WarpTransposeTimesliced>(const Ints&, const Ints&);
template void copy<tp::Access::WarpStriped>(const Ints&, const Ints&);

using Policy =
    tp::TilePolicy<Exec, tp::Shape<64, 4>, tp::Load<int>, tp::Load<double, tp::Access::Striped>,
                   tp::Store<int>, tp::Store<double>, tp::Exchange<int>, tp::Reduce<int>,
                   tp::Reduce<double>, tp::Reduce<tp::Exact<double>>, tp::Scan<int>,
                   tp::Scan<double>, tp::Sort<int>, tp::Sort<double, int>, tp::Select<int>,
                   tp::Adjacent<int>, tp::RunLength<int>, tp::ByKey<int, double>,
                   tp::Histogram<int, 256>, tp::TopK<int>, tp::Merge<int, double>,
                   tp::MinBlocks<2>>;

void fold(const Ints& ints, const Doubles& doubles) {
  Kokkos::parallel_for(
      Policy::over(Exec(), ints.size()), KOKKOS_LAMBDA(const Policy::member_type& member) {
        const Policy::team_type team(member);
        auto a = tp::load(team, ints);
        auto b = tp::load(team, doubles);
        tp::inclusive_scan(team, a, tp::Max{}, tp::reduce(team, a));
        tp::exclusive_scan(team, b, tp::reduce(team, b, tp::Min{}));
        const auto heads = tp::head_flags(team, a);
        tp::segmented_inclusive_scan(team, b, heads);
        tp::segmented_exclusive_scan(team, a, tp::tail_flags(team, a), 0);
        tp::inclusive_scan_by_key(team, a, b);
        tp::for_each(team, a, b, [](int at, int& x, double& y) { y += x + at; });
        tp::segmented_reduce(team, a, heads);
        tp::inclusive_scan(team, b, tp::Sum{}, tp::reduce(team, b, tp::ExactSum{}));
        tp::reduce_by_key(team, a, b);
        tp::reduce_by_key(team, a, b, tp::InOrder{tp::Sum{}});
        tp::histogram(team, a, ints, tp::EvenBins(0, 1000));
        tp::histogram(team, b, ints, tp::Edges(doubles), a);
        tp::store(team, ints, a);
        tp::store(team, doubles, b);
      });
}

void move(const Ints& ints) {
  Kokkos::parallel_for(
      Policy::teams(Exec(), 1), KOKKOS_LAMBDA(const Policy::member_type& member) {
        const Policy::team_type team(member);
        auto a = tp::make_tile(team, 100, [&](int at) { return ints(at); });
        tp::scatter(team, a, tp::radix_rank<5>(team, a, 0, tp::Greater{}, ints));
        tp::gather(team, a, tp::transform(team, a, [](int x) { return x / 2; }));
        tp::shift(team, a, 3, tp::broadcast(team, a, 7));
        tp::rotate(team, a, -3);
        tp::shift_left(team, a, 0);
        tp::shift_right(team, a, 0);
        tp::adjacent_difference(team, a);
        tp::adjacent_difference_right(team, a);
        (void)tp::store_flagged(team, ints, 1, a, a);
        tp::keep_if(team, a, [](int x) { return x > 0; });
        tp::partition(team, a, [](int x) { return x % 2 == 0; });
        tp::unique(team, a);
        const auto lengths = tp::run_length_encode(team, a);
        Policy::tile_type<int> offsets;
        (void)tp::run_length_decode(team, a, lengths, 0, a, offsets);
        tp::store(team, ints, tp::exchange<tp::WarpStriped>(team, a));
        tp::store(team, ints.data(), 100, offsets);
      });
}

void order(const Ints& ints, const Doubles& doubles) {
  Kokkos::parallel_for(
      Policy::over(Exec(), ints.size()), KOKKOS_LAMBDA(const Policy::member_type& member) {
        const Policy::team_type team(member);
        auto a = tp::load(team, ints);
        auto b = tp::load(team, doubles);
        tp::sort_by_key(team, b, a, tp::Greater{});
        tp::sort(team, a, [](int x, int y) { return x % 10 < y % 10; });
        tp::sort(team, a);
        tp::gather(team, a, tp::argsort(team, b));
        auto c = a;
        auto d = b;
        tp::merge_by_key(team, a, b, c, d);
        tp::merge(team, a, c);
        tp::store(team, ints, tp::top_k(team, a, 8, tp::Bits{0, 12}));
        tp::store(team, doubles, b);
      });
}

}  // namespace instantiate::tile_calls
