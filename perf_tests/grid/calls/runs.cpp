// The calls on runs of equal keys.

#include "grid/calls/entry.hpp"

namespace perf::grid {
namespace {

template <bool InOrder>
struct ReduceByKey {
  template <class T, Form F>
  static void set_up(Contest& c) {
    using Op = std::conditional_t<InOrder, tp::InOrder<OurSum<F>>, OurSum<F>>;
    const auto keys = run_keys<u32>(c);
    const auto values = terms<T, F>(c);
    const Array<u32> heads(c.output<u32>(c.n), c.n);
    const Array<T> totals(c.output<T>(c.n), c.n);
    auto* const count = c.result<std::int64_t>();
    c.moves(c.n * (sizeof(u32) + sizeof(T)));
    ours(c, count, [=](auto& s, auto... into) {
      return tp::reduce_by_key(s, keys.ours(), values.ours(), heads, totals, Op{}, into...);
    });
    if constexpr (InOrder) {
      library::fold_runs(c, keys.data, values.theirs(), heads.data(), totals.data(), count);
    } else {
      library::reduce_by_key(c, keys.data, values.theirs(), heads.data(), totals.data(),
                             TheirSum<T, F>{}, count);
    }
  }
};

template <bool Inclusive>
struct ScanByKey {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto keys = run_keys<u32>(c);
    const auto in = terms<T, F>(c);
    const Array<T> out(c.output<T>(c.n), c.n);
    c.moves(c.n * (sizeof(u32) + 2 * sizeof(T)));
    if constexpr (Inclusive) {
      ours(c, [=](auto& s) {
        tp::inclusive_scan_by_key(s, keys.ours(), in.ours(), out, OurSum<F>{});
      });
    } else {
      ours(c, [=](auto& s) {
        tp::exclusive_scan_by_key(s, keys.ours(), in.ours(), out, T{}, OurSum<F>{});
      });
    }
    library::scan_by_key<Inclusive>(c, keys.data, in.theirs(), out.data(), TheirSum<T, F>{});
  }
};

struct Encode {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto in = run_keys<T, F>(c);
    const Array<T> values(c.output<T>(c.n), c.n);
    const Array<int> lengths(c.output<int>(c.n), c.n);
    auto* const count = c.result<std::int64_t>();
    c.moves(c.n * sizeof(T));
    ours(c, count, [=](auto& s, auto... into) {
      return tp::run_length_encode(s, in.ours(), values, lengths, into...);
    });
    library::run_length_encode(c, in.theirs(), values.data(), lengths.data(), count);
  }
};

struct LengthOf {
  const int* offsets;
  int count;
  KOKKOS_FUNCTION int operator()(int i) const {
    return i < count ? offsets[i + 1] - offsets[i] : 0;
  }
};

struct Decode {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const Segments runs = c.segments();
    const auto values = input(c, runs.count, Terms<T>{c.job.seed});
    const auto lengths = input(c, runs.count + 1, LengthOf{runs.offsets, runs.count});
    const Array<T> out(c.output<T>(c.n), c.n);
    const Scalar<std::int64_t> total(c.memory<std::int64_t>(1));
    c.moves(c.n * sizeof(T));
    ours(c, [=](auto& s) {
      tp::run_length_decode(s, values.ours(), lengths.part(0, runs.count), out, tp::into(total));
    });
    library::run_length_decode(c, values.data, lengths.data, runs.count, out.data());
  }
};

const Registration by_runs([] {
  const Axes counted{any_data, with_result, Size::segment};
  const Axes plain_runs{any_data, no_result, Size::segment};
  add<ReduceByKey<false>, lazy, custom>("view/reduce_by_key", counted);
  add<ReduceByKey<true>>("view/reduce_by_key_in_order", counted);
  add<ScanByKey<true>, lazy, custom>("view/inclusive_scan_by_key", plain_runs);
  add<ScanByKey<false>>("view/exclusive_scan_by_key", plain_runs);
  add<Encode>("view/run_length_encode", counted);
  add<Decode>("view/run_length_decode", plain_runs);
});

}  // namespace
}  // namespace perf::grid
