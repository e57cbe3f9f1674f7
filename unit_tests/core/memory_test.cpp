// Word traits, packs, storage, typed scratch and the qualifiers.

#include "core/checks.hpp"

#include <cstdint>

namespace core_test {
namespace {

using namespace support;

template <class T>
constexpr bool has_words(std::size_t shuffle, std::size_t whole, std::size_t load) {
  using Traits = tp::WordTraits<T>;
  return sizeof(typename Traits::shuffle_word) == shuffle &&
         Traits::shuffle_words * shuffle == sizeof(T) &&
         sizeof(typename Traits::volatile_word) == whole &&
         Traits::volatile_words * whole == sizeof(T) &&
         sizeof(typename Traits::load_word) == load && Traits::load_words * load == sizeof(T);
}

static_assert(has_words<char>(1, 1, 1) && has_words<short>(2, 2, 2) && has_words<double>(4, 8, 8));
static_assert(has_words<Tiny>(1, 1, 1) && has_words<Words<std::uint8_t, 8>>(4, 1, 1) &&
              has_words<Big>(4, 4, 4));
static_assert(has_words<Aligned>(4, 8, 16) && has_words<tp::Pack<int, 4>>(4, 8, 16));

template <class T, int N>
constexpr bool packs_to(std::size_t alignment) {
  return alignof(tp::Pack<T, N>) == alignment && sizeof(tp::Pack<T, N>) == N * sizeof(T);
}

static_assert(packs_to<int, 4>(16) && packs_to<int, 3>(4) && packs_to<short, 6>(4) &&
              packs_to<char, 2>(2));
static_assert(packs_to<double, 4>(16) && packs_to<Triple, 4>(16) && packs_to<Aligned, 2>(32));

struct Packs {
  int* numbers;  // 0 to 15

  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    using Four = tp::Pack<int, 4>;
    CHECK(Four::is_aligned(numbers + 4) && !Four::is_aligned(numbers + 2) &&
          tp::Pack<int, 2>::is_aligned(numbers + 2));
    Four pack = Four::load(numbers + 4);
    CHECK(pack[0] == 4 && pack[3] == 7);
    pack[1] = -1;
    pack.store(numbers + 8);
    CHECK(numbers[7] == 7 && numbers[8] == 4 && numbers[9] == -1 && numbers[11] == 7 &&
          numbers[12] == 12);
  }
};

union Shared {
  tp::Uninitialized<Affine[3]> maps;
  tp::Uninitialized<Aligned> wide;
};

static_assert(sizeof(Shared) == 32 && alignof(Shared) == 32 &&
              std::is_trivially_default_constructible_v<Shared>);
static_assert(sizeof(tp::Uninitialized<Tiny>) == 3 && std::is_empty_v<tp::NoValue>);

struct Storage {
  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    Shared shared;
    shared.maps.get()[2] = Affine(3, 4);
    CHECK(shared.maps.get()[2] == Affine(3, 4));
    tp::Uninitialized<Big> big;
    big.get() = Big(5);
    const auto copy = big;
    CHECK(copy.get() == Big(5));

    int first = 1;
    int second = 2;
    tp::DoubleBuffer<int*> buffers(&first, &second);
    CHECK(buffers.current() == &first && buffers.alternate() == &second);
    buffers.flip();
    CHECK(buffers.current() == &second && buffers.alternate() == &first);
    buffers.flip();
    CHECK(buffers.current() == &first);
  }
};

TEAMPRIM_DEVICE_CONSTANT int primes[] = {2, 3, 5, 7};

struct TEAMPRIM_ALIGN16 Position {
  float x, y, z;
};
static_assert(alignof(Position) == 16 && sizeof(Position) == 16);

TEAMPRIM_NOINLINE KOKKOS_FUNCTION int item_at(const int* items, int i) { return items[i]; }

struct Qualifiers {
  int index;  // known only at run time, so the constant needs an address

  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    CHECK(primes[index] == 5 && item_at(primes, index + 1) == 7);
  }
};

// Fills three arrays that take exactly the scratch asked for. Returns how many threads saw a fault
// in one.
template <class Exec>
long long faults_in_scratch(int level, int count, std::size_t missing_bytes = 0) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  using Small = tp::ScratchArray<Tiny>;
  using Wide = tp::ScratchArray<Aligned>;
  using Vectors = tp::ScratchArray<int, 16>;
  const auto n = static_cast<std::size_t>(count);
  Policy policy(6, is_device<Exec> ? 33 : 1);
  const std::size_t bytes = Small::bytes(n) + Wide::bytes(n) + Vectors::bytes(n) - missing_bytes;
  policy.set_scratch_size(level, Kokkos::PerTeam(static_cast<int>(bytes)));
  return launch_sum(
      policy, KOKKOS_LAMBDA(const typename Policy::member_type& member, long long& faults) {
        const Small small(member.team_scratch(level), n);
        const Wide wide(member.team_scratch(level), n);
        const Vectors vectors(member.team_scratch(level), n);
        member.team_barrier();
        for (int i = member.team_rank(); i < count; i += member.team_size()) {
          vectors[i] = i;
          wide[i] = Aligned(i);
          small[i] = Tiny(i);
        }
        member.team_barrier();
        bool right = reinterpret_cast<std::uintptr_t>(wide.data()) % 32 == 0 && wide.size() == n &&
                     reinterpret_cast<std::uintptr_t>(vectors.data()) % 16 == 0 &&
                     small.end() - small.begin() == count;
        for (int i = 0; i < count; ++i)
          right = right && small[i] == Tiny(i) && wide[i] == Aligned(i) && vectors[i] == i;
        faults += right ? 0 : 1;
      });
}

TEAMPRIM_TEST_SUITE(Memory, Spaces);

TYPED_TEST(Memory, PacksLoadAndStore) {
  const Buffer<TypeParam, int> numbers(
      std::vector<int>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
  run_checks<TypeParam>(Packs{numbers.data()});
}

TYPED_TEST(Memory, StorageNeedsNoConstructor) { run_checks<TypeParam>(Storage{}); }

TYPED_TEST(Memory, QualifiersWorkInKernels) { run_checks<TypeParam>(Qualifiers{2}); }

TYPED_TEST(Memory, ScratchArraysFitInTheirQueriedSize) {
  for (const int level : {0, 1}) {
    for (const int count : {0, 1, 7, 50})
      EXPECT_EQ(faults_in_scratch<TypeParam>(level, count), 0) << count;
  }
}

#ifdef TEAMPRIM_TEST_SIMULATOR
TEST(MemoryDeathTest, ScratchArrayAbortsWhenScratchRunsOut) {
  EXPECT_DEATH(faults_in_scratch<Simt>(0, 7, 8), "too little scratch");
}
#endif

}  // namespace
}  // namespace core_test
