#include "core/checks.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace core_test {

enum class Level : short { low = -3, middle = 0, high = 9 };
enum Flag : unsigned char { off, on = 200 };

struct Version {
  std::uint16_t minor_number;
  std::uint16_t major_number;
};

}  // namespace core_test

template <>
struct teamprim::KeyTraits<core_test::Version> {
  using Version = core_test::Version;
  static constexpr KeyCategory category = KeyCategory::Other;
  using bits_type = std::uint32_t;
  KOKKOS_FUNCTION static bits_type encode(Version key) {
    return bits_type{key.major_number} << 16 | key.minor_number;
  }
  KOKKOS_FUNCTION static Version decode(bits_type bits) {
    return {static_cast<std::uint16_t>(bits), static_cast<std::uint16_t>(bits >> 16)};
  }
  KOKKOS_FUNCTION static Version least() { return decode(0); }
  KOKKOS_FUNCTION static Version greatest() { return decode(~0U); }
};

namespace core_test {
namespace {

using std::vector;
using tp::KeyCategory;
using tp::KeyTraits;

template <KeyCategory Category, class... Keys>
constexpr bool all_are = ((KeyTraits<Keys>::category == Category) && ...);
template <class... Keys>
constexpr bool have_bits_of_their_size =
    ((sizeof(typename KeyTraits<Keys>::bits_type) == sizeof(Keys)) && ...);

static_assert(all_are<KeyCategory::Signed, signed char, short, int, long, long long, Level>);
static_assert(all_are<KeyCategory::Unsigned, bool, unsigned char, char16_t, char32_t,
                      unsigned long long, Flag>);
static_assert(
    all_are<KeyCategory::Floating, float, double, long double, Kokkos::Experimental::half_t>);
static_assert(all_are<KeyCategory::Other, support::Affine, int*>);
static_assert(have_bits_of_their_size<bool, char, wchar_t, Level, float, double,
                                      Kokkos::Experimental::half_t>);
static_assert(std::is_same_v<KeyTraits<double>::bits_type, std::uint64_t>);

// The keys rise strictly, from the least to the greatest.
template <class Key>
struct Rising {
  const Key* keys;
  int count;

  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    using Traits = KeyTraits<Key>;
    CHECK(identical(Traits::least(), keys[0]));
    CHECK(identical(Traits::greatest(), keys[count - 1]));
    for (int i = 0; i < count; ++i) {
      CHECK(identical(Traits::decode(Traits::encode(keys[i])), keys[i]));
      if (i == 0) continue;
      CHECK(Traits::encode(keys[i - 1]) < Traits::encode(keys[i]));
      CHECK(tp::Less{}(keys[i - 1], keys[i]) && !tp::Less{}(keys[i], keys[i - 1]) &&
            !tp::Less{}(keys[i], keys[i]));
      CHECK(tp::Greater{}(keys[i], keys[i - 1]) && !tp::Greater{}(keys[i - 1], keys[i]));
    }
  }
};

template <class Exec, class Key>
void check_rising(const vector<Key>& keys) {
  const support::Buffer<Exec, Key> buffer(keys);
  run_checks<Exec>(Rising<Key>{buffer.data(), buffer.size()});
}

template <class Key>
vector<Key> random_rising() {
  auto keys = support::Random(1).with_extremes<Key>(400);
  keys.erase(std::remove_if(keys.begin(), keys.end(), [](Key x) { return x != x; }), keys.end());
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

template <class Half>
vector<Half> rising_halves() {
  const float inf = std::numeric_limits<float>::infinity();
  vector<Half> keys;
  for (const float x : {-inf, -60000.0F, -1.0F, -1e-6F, 0.0F, 1e-6F, 0.5F, 60000.0F, inf})
    keys.push_back(Half(x));
  return keys;
}

template <class Float>
struct ZerosAndNans {
  const Float* special;  // +0, -0, infinity, then two NaNs

  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    using Traits = KeyTraits<Float>;
    const tp::Less less{};
    for (int i = 0; i < 5; ++i)
      CHECK(identical(Traits::decode(Traits::encode(special[i])), special[i]));
    CHECK(!less(special[0], special[1]) && !less(special[1], special[0]));
    CHECK(!less(special[3], special[4]) && !less(special[4], special[3]));
    for (int i = 3; i < 5; ++i)
      CHECK(less(special[2], special[i]) && !less(special[i], special[2]));
  }
};

template <class Exec, class Float>
void check_zeros_and_nans() {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const support::Buffer<Exec, Float> special(
      vector<Float>{Float(0.0F), Float(-0.0F), Float(std::numeric_limits<float>::infinity()),
                    Float(nan), Float(-nan)});
  run_checks<Exec>(ZerosAndNans<Float>{special.data()});
}

// The patterns of bits around each zero and each infinity, and the last NaNs.
template <class Float>
struct CodesAtTheEdges {
  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    using Traits = KeyTraits<Float>;
    using Bits = typename Traits::bits_type;
    const Bits sign = Bits{1} << (8 * sizeof(Bits) - 1);
    const Bits high = Traits::encode(Traits::greatest());
    const Bits edges[] = {0, sign, high, high ^ sign};
    for (const Bits edge : edges) {
      for (Bits bits = edge - 2; bits != edge + 3; ++bits) {
        const auto key = tp::detail::bit_cast<Float>(bits);
        const Bits expected = (bits | sign) > high ? high + 1
                              : bits == sign       ? sign
                                                   : Traits::encode(key);
        CHECK(tp::detail::sort_code(key) == expected);
      }
    }
  }
};

TEAMPRIM_TEST_SUITE(Keys, support::Backends);

TYPED_TEST(Keys, IntegersEncodeInOrder) {
  check_rising<TypeParam, bool>({false, true});
  check_rising<TypeParam>(random_rising<signed char>());
  check_rising<TypeParam>(random_rising<unsigned>());
  check_rising<TypeParam>(random_rising<std::int64_t>());
}

TYPED_TEST(Keys, FloatsEncodeInOrder) {
  check_rising<TypeParam>(random_rising<float>());
  check_rising<TypeParam>(random_rising<double>());
  check_rising<TypeParam>(rising_halves<Kokkos::Experimental::half_t>());
#ifdef KOKKOS_BHALF_T_IS_FLOAT
  check_rising<TypeParam>(rising_halves<Kokkos::Experimental::bhalf_t>());
#endif
}

TYPED_TEST(Keys, OrdersEquateZerosAndPutNansLast) {
  check_zeros_and_nans<TypeParam, float>();
  check_zeros_and_nans<TypeParam, double>();
  check_zeros_and_nans<TypeParam, Kokkos::Experimental::half_t>();
}

TYPED_TEST(Keys, SortCodesAreEncodingsButForZerosAndNans) {
  run_checks<TypeParam>(CodesAtTheEdges<float>{});
  run_checks<TypeParam>(CodesAtTheEdges<double>{});
}

TYPED_TEST(Keys, EnumsAndUserTypes) {
  check_rising<TypeParam, Level>(
      {Level{-32768}, Level::low, Level::middle, Level::high, Level{32767}});
  check_rising<TypeParam, Version>({{0, 0}, {9, 1}, {0, 2}, {1, 2}, {65535, 65535}});
}

TEST(HostKeys, LongDouble) {
  using Traits = KeyTraits<long double>;
  const auto keys = random_rising<long double>();
  EXPECT_EQ(Traits::least(), -std::numeric_limits<long double>::infinity());
  EXPECT_EQ(Traits::greatest(), std::numeric_limits<long double>::infinity());
  for (std::size_t i = 1; i < keys.size(); ++i) {
    EXPECT_TRUE(Traits::encode(keys[i - 1]) < Traits::encode(keys[i]));
    EXPECT_EQ(Traits::decode(Traits::encode(keys[i])), keys[i]);
  }
}

}  // namespace
}  // namespace core_test
