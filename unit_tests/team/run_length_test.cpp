#include "team/harness.hpp"

#include <cstdint>
#include <limits>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamRunLength, Spaces);

struct Encode : Uses<tp::RunLength<float>> {
  TEAMPRIM_TEST_RUN {
    io.result<int>(3,
                   tp::run_length_encode(s, io.view<float>(0), io.view<float>(1), io.view<int>(2)));
  }
};

Case encoding(const vector<float>& in, int turn) {
  vector<float> values;
  vector<int> sizes;
  for (int i = 0; i < size_of(in); ++i) {
    if (i == 0 || !(in[i - 1] == in[i])) {
      values.push_back(in[i]);
      sizes.push_back(0);
    }
    ++sizes.back();
  }
  const int count = size_of(values);
  return Case()
      .in(in)
      .out(values, spare_places(turn, count))
      .out(sizes, spare_places(turn / 2, count))
      .result(count);
}

TYPED_TEST(TeamRunLength, Encode) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto cases = each_length(
      [](Random& random, int n, int turn) {
        auto in = random.runs<float>(n, turn % 3 == 0 ? 1 : turn % 3 == 1 ? 5 : 400);
        if (turn % 3 == 0 && n > 0) in.insert(in.end(), 3, 99.0F);
        return encoding(in, turn);
      },
      {Case("NaN").in(vector{nan}).out(vector{nan}).out(vector{1}).result(1),
       Case("zeros").in(vector{0.0F, -0.0F}).out(vector{0.0F}).out(vector{2}).result(1)});
  check_both<TypeParam, Encode>(cases, all_shapes);
}

struct Decode : Uses<tp::RunLength<Triple>> {
  TEAMPRIM_TEST_RUN {
    io.result<std::int64_t>(
        4, tp::run_length_decode(s, io.view<Triple>(0), io.strided<int>(1), io.sink<Triple>(2)));
  }
};

TYPED_TEST(TeamRunLength, DecodeWritesWhatFitsAndCountsAll) {
  const vector<Triple> three{Triple(1), Triple(2), Triple(3)};
  const auto cases = each_length(
      [](Random& random, int n, int turn) {
        const auto values = random.items<Triple>(n / 2);
        auto sizes = random.between<int>(n / 2, 0, 2);
        if (turn % 3 == 0) std::fill_n(sizes.begin(), n / 3, 0);
        if (turn % 2 == 0 && n > 1) sizes[random.below(n / 2)] = 700;
        vector<Triple> out;
        for (int i = 0; i < n / 2; ++i) out.insert(out.end(), sizes[i], values[i]);
        return Case()
            .in(values)
            .in(sizes)
            .stride(2)
            .sink(out, spare_places(turn, size_of(out)))
            .result(std::int64_t{size_of(out)});
      },
      {Case("beyond int")
           .in(three)
           .in(vector{1, 2000000000, 2000000000})
           .sink(permuted(three, {0, 1, 1}))
           .result(std::int64_t{4000000001})});
  check_both<TypeParam, Decode>(cases, all_shapes);
  check_both<TypeParam, Decode>(cases, level0_full);
}

}  // namespace
}  // namespace team_test
