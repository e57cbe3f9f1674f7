// Sizes that went negative or are near a type's limit, and results that lie among the arguments.

#include "slips/arrays.hpp"

namespace slips_test {
namespace {

TEAMPRIM_TEST_SUITE(Sizes, Backends);

struct PutItem {
  int* out;
  template <class Index>
  KOKKOS_FUNCTION void operator()(Index at, int64_t item) const {
    out[at] = static_cast<int>(item);
  }
};

struct Always {
  KOKKOS_FUNCTION bool operator()(int /*item*/) const { return true; }
};

TYPED_TEST(Sizes, ANegativeSizeIsRefusedAndTheWorkspaceStaysUsable) {
  const tp::Workspace<TypeParam> s;
  const auto negative = static_cast<std::size_t>(-8);
  EXPECT_THROWS(std::invalid_argument, "Workspace::reserve: the size -8 is negative",
                s.reserve(negative));
  EXPECT_THROWS(std::invalid_argument, "Workspace::set_limit: the limit -8 is negative",
                s.set_limit(negative));
  Kokkos::TeamPolicy<TypeParam> policy(1, 1);
  EXPECT_THROWS(std::invalid_argument, "reserve: level1_total = -8 is negative",
                tp::reserve<tp::Sort<int>>(policy, 9, negative));
  EXPECT_THROWS(std::invalid_argument, "the length -8 is negative",
                tp::reduce(s, tp::iota(negative)));
  EXPECT_EQ(tp::reduce(s, tp::iota(20000)), 199990000);
}

TEST(SizesDeathTest, ANegativeScratchArrayStops) {
  EXPECT_STOPS("ScratchArray: the count is negative",
               tp::ScratchArray<int>::bytes(static_cast<std::size_t>(-1)));
}

TYPED_TEST(Sizes, ALazyLengthNearTheLimitIsRefusedAtOnce) {
  const TypeParam s;
  const auto anywhere = tp::sink(most<int64_t>, PutItem{nullptr});
  EXPECT_THROWS(std::invalid_argument,
                "counts_to_offsets: the length 9223372036854775807 is more than",
                tp::counts_to_offsets(s, tp::iota(most<int64_t>), anywhere));
  const auto longest = tp::iota(int64_t{1} << 56);
  EXPECT_THROWS(std::length_error, "argsort: the input is so long",
                tp::argsort(s, longest, anywhere));
  if (is_device<TypeParam>) {
    EXPECT_THROWS(std::length_error, "merge: the input is so long",
                  tp::merge(s, longest, longest, anywhere));
  }
}

template <class Exec, class Capacity>
vector<int> decoded_into_a_sink(Capacity capacity, bool in_a_team) {
  Arrays<Exec> a;
  const auto values = a.of(vector{7, 8});
  const auto lengths = a.of(vector{2, 3});
  const auto out = a.template zeros<int>(5);
  const auto sink = tp::sink(capacity, PutItem{out.data()});
  Kokkos::TeamPolicy<Exec> policy(1, 1);
  const auto plan = tp::reserve<tp::RunLength<int>>(policy);
  if (in_a_team) {
    launch(
        policy, KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Exec>::member_type& member) {
          (void)tp::run_length_decode(plan.team(member), values, lengths, sink);
        });
  } else {
    EXPECT_EQ(tp::run_length_decode(Exec(), values, lengths, sink), 5);
  }
  return items_of(out);
}

TYPED_TEST(Sizes, TimeDoesNotGrowWithASinksCapacity) {
  EXPECT_EQ(decoded_into_a_sink<TypeParam>(most<int64_t>, false), (vector{7, 7, 8, 8, 8}));
  EXPECT_EQ(decoded_into_a_sink<TypeParam>(most<std::size_t>, true), (vector{7, 7, 8, 8, 8}));
}

TYPED_TEST(Sizes, TimeDoesNotGrowWithATablesWidth) {
  // This claims more memory than it has, and must be touched only where items go.
  Arrays<TypeParam> a;
  const auto memory = a.template zeros<int>(6);
  const Kokkos::View<int**, Kokkos::LayoutStride, typename TypeParam::memory_space> table(
      memory.data(), Kokkos::LayoutStride(2, 1, std::size_t{1} << 40, 2));
  EXPECT_EQ(tp::bin(TypeParam(), tp::iota(2), tp::sink(2, PutItem{&memory.data()[4]}), table), 1);
  EXPECT_EQ(items_of(memory), (vector{0, 1, 0, 0, 1, 1}));
}

TYPED_TEST(Sizes, IntoStaysOutOfWhatTheCallMayReadOrWrite) {
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto in = a.of(counting(4));
  const auto out = a.of(vector(6, 9));
  const auto into = [](const auto& view, int at) { return tp::into(Kokkos::subview(view, at)); };
  const char* const cause = "the View of into() overlaps `";
  EXPECT_THROWS(std::invalid_argument, cause, tp::copy_if(s, in, out, Always{}, into(out, 3)));
  EXPECT_THROWS(std::invalid_argument, cause, tp::exclusive_scan(s, in, out, 0, into(out, 0)));
  EXPECT_THROWS(std::invalid_argument, cause, tp::counts_to_offsets(s, in, out, into(out, 4)));
  EXPECT_THROWS(std::invalid_argument, cause,
                tp::run_length_decode(s, in, tp::iota(4), out, into(in, 3)));
  const Kokkos::View<int**, typename TypeParam::memory_space> table(out.data(), 4, 1);
  EXPECT_THROWS(std::invalid_argument, cause, tp::bin(s, tp::iota(2), in, table, into(out, 1)));
  EXPECT_EQ(items_of(out), vector(6, 9));
  tp::copy_if(s, in, out, Always{}, into(out, 4));
  EXPECT_EQ(items_of(out), (vector{0, 1, 2, 3, 4, 9}));
}

// However few teams there are, old versions of Kokkos allocate for all that can be resident.
TEST(Level1, TheTotalHoldsForAFewLongRows) {
  Kokkos::TeamPolicy<Device> policy(4, 128);
  const std::size_t each = tp::reserve<tp::Sort<double>>(policy, 2000000).scratch_bytes(1);
  const std::size_t areas = KOKKOS_VERSION < 30600 && !tp::detail::gpu::level1_per_league_rank
                                ? Device().concurrency() / 128
                                : 4;
  EXPECT_LE(each * areas, tp::level1_limit);
  EXPECT_GT(each * areas, std::size_t{60} << 20);
}

}  // namespace
}  // namespace slips_test
