// Sorts of keys that are not plain integers. Each key stands for a float, by which the expected
// order is found.

#include "tile/keys.hpp"

#include <cstring>

namespace tile_test {

enum class Level : short {};

/// Its bytes are not in the order of its keys, and it has no operator<.
struct Version {
  std::uint16_t major_number;
  std::uint16_t minor_number;
};

/// The upper half of a float, for the builds in which Kokkos's half types are float itself.
struct ShortFloat {
  std::uint16_t bits;

  KOKKOS_FUNCTION bool operator==(const ShortFloat& other) const {
    return (bits & 0x7FFF) <= 0x7F80 && (bits == other.bits || ((bits | other.bits) & 0x7FFF) == 0);
  }
};

}  // namespace tile_test

template <>
struct teamprim::KeyTraits<tile_test::Version> {
  using Version = tile_test::Version;
  static constexpr KeyCategory category = KeyCategory::Other;
  using bits_type = std::uint32_t;
  KOKKOS_FUNCTION static bits_type encode(Version key) {
    return bits_type{key.major_number} << 16 | key.minor_number;
  }
  KOKKOS_FUNCTION static Version decode(bits_type bits) {
    return {static_cast<std::uint16_t>(bits >> 16), static_cast<std::uint16_t>(bits)};
  }
  KOKKOS_FUNCTION static Version least() { return decode(0); }
  KOKKOS_FUNCTION static Version greatest() { return decode(~0U); }
};

template <>
struct teamprim::KeyTraits<tile_test::ShortFloat>
    : teamprim::detail::FloatKeyTraits<tile_test::ShortFloat, 8> {};

namespace tile_test {
namespace {

// Keys alone and keys with values take different paths.
template <class Key, class Order>
struct SortBothWays : Uses<tp::Sort<Key, int>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto alone = io.tile<Key>(team);
    auto paired = alone;
    auto origins = io.tile<int>(team);
    tp::sort(team, alone, Order{});
    tp::sort_by_key(team, paired, origins, Order{});
    io.put(alone);
    io.put(paired);
    io.put(origins);
  }
};

// Rises with x, for whole numbers in [-128, 127].
template <class Key>
Key key_for(float x) {
  if constexpr (std::is_same_v<Key, Level>) {
    return static_cast<Level>(static_cast<short>(256 * x + 255));
  } else if constexpr (std::is_same_v<Key, Version>) {
    const int step = static_cast<int>(x) + 128;
    return {static_cast<std::uint16_t>(step / 16 * 0x1111),
            static_cast<std::uint16_t>(step % 16 * 0x1111)};
  } else if constexpr (std::is_same_v<Key, ShortFloat>) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &x, sizeof bits);
    return {static_cast<std::uint16_t>(bits >> 16)};
  } else {
    return Key(x);
  }
}

template <class Key, class Order>
Cases numbered(int tile_size) {
  Cases cases;
  const auto add = [&](const char* name, const vector<float>& numbers) {
    vector<Key> keys;
    for (const float x : numbers) keys.push_back(key_for<Key>(x));
    const auto order = sorted_order(numbers, Order{});
    Case& one = cases.add(name).in(keys).in(positions(size_of(keys)));
    one.out("keys alone", permuted(keys, order))
        .out("keys of pairs", permuted(keys, order))
        .out("values", order);
  };
  Random random(1);
  for (const int n : lengths(tile_size)) add("random", random.between<float>(n, -128, 127));

  // One -0 or NaN in any thread decides how the whole tile is sorted.
  if constexpr (tp::KeyTraits<Key>::category == tp::KeyCategory::Floating) {
    using Limits = std::numeric_limits<float>;
    for (const float odd : {Limits::infinity(), -Limits::infinity(), -0.0F, Limits::quiet_NaN(),
                            -Limits::quiet_NaN()}) {
      for (const int place : {0, tile_size / 2, tile_size - 2}) {
        auto numbers = random.between<float>(tile_size - 1, -3, 3);
        numbers[place] = odd;
        add("one odd key", numbers);
      }
    }
    add("twins",
        {0.0F, Limits::quiet_NaN(), -0.0F, -Limits::quiet_NaN(), 0.0F, 1.0F, Limits::quiet_NaN()});
  }
  return cases;
}

template <class Exec, class Key, class Order>
void check_keys() {
  check<Exec, Shape<80, 4>, SortBothWays<Key, Order>>(numbered<Key, Order>);
}

TEAMPRIM_TEST_SUITE(TileKeyTypes, Backends);

TYPED_TEST(TileKeyTypes, Enums) { check_keys<TypeParam, Level, tp::Greater>(); }

TYPED_TEST(TileKeyTypes, BytesInATileLargeEnoughToCountThem) {
  check<TypeParam, Shape<80, 7>, SortBothWays<std::int8_t, tp::Greater>>(
      numbered<std::int8_t, tp::Greater>);
}

TYPED_TEST(TileKeyTypes, UserEncoded) { check_keys<TypeParam, Version, tp::Less>(); }

TYPED_TEST(TileKeyTypes, FloatsWithAndWithoutMinusZeroOrNan) {
  check_keys<TypeParam, float, tp::Less>();
  check_keys<TypeParam, float, tp::Greater>();
}

TYPED_TEST(TileKeyTypes, Halves) {
#if defined(KOKKOS_BHALF_T_IS_FLOAT) && !KOKKOS_BHALF_T_IS_FLOAT
  check_keys<TypeParam, Kokkos::Experimental::bhalf_t, tp::Greater>();
#endif
#if defined(KOKKOS_HALF_T_IS_FLOAT) && !KOKKOS_HALF_T_IS_FLOAT
  check_keys<TypeParam, Kokkos::Experimental::half_t, tp::Less>();
#else
  check_keys<TypeParam, ShortFloat, tp::Less>();
#endif
}

}  // namespace
}  // namespace tile_test
