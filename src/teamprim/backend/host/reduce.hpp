// Reductions, and the exchange of partial results that scans share with them.
#pragma once

#include <teamprim/backend/host/arrangement.hpp>
#include <teamprim/backend/host/vector_sum.hpp>
#include <teamprim/core/accessors.hpp>

namespace teamprim::detail::host {

// As Op::replaces for ArgMin and ArgMax. Worse floats and ties come in any order, so they are
// passed over by a single branch.
template <class Op, class T, class Index>
TEAMPRIM_DETAIL_FN bool replaces(const Indexed<T, Index>& best, const Indexed<T, Index>& item) {
  if constexpr (is_one_of_v<T, float, double> && !assumes_finite_math) {
    using Raw = Word<sizeof(T)>;
    const bool worse =
        std::is_same_v<Op, ArgMin> ? item.value > best.value : item.value < best.value;
    const bool same = detail::bit_cast<Raw>(item.value) == detail::bit_cast<Raw>(best.value);
    if (__builtin_expect((int{worse} | int{same}) > int{item.index < best.index}, 1)) return false;
  }
  return Op::replaces(best, item);
}

template <class T, class Op, class In>
TEAMPRIM_DETAIL_FN Fold<T, Op> fold_range(const In& in, Range range, const Op& op,
                                          Fold<T, Op> fold = {}) {
  int i = range.begin;
  if constexpr (is_commutative_v<Op, T> && is_arithmetic_v<T>) {
    // Independent columns vectorise, floats too, and their number is fixed, so the bits are.
    constexpr int columns = lesser(32, tuning::reduce_bytes / size_v<T>);
    if (range.end - i >= 2 * columns) {
      T partial[columns];
      for (int c = 0; c < columns; ++c) partial[c] = static_cast<T>(in[i + c]);
      for (i += columns; i + columns <= range.end; i += columns) {
        TEAMPRIM_DETAIL_HOST_UNROLL
        for (int c = 0; c < columns; ++c) partial[c] = op(partial[c], static_cast<T>(in[i + c]));
      }
      for (int c = 0; c < columns; ++c) fold.add(op, partial[c]);
    }
  }
  if (i >= range.end) return fold;

  // From the second item on, a plain T does, and stays in registers.
  fold.add(op, static_cast<T>(in[i++]));
  T total = fold.value();
  if constexpr (finds_extreme_v<Op, T>) {
    // A new extreme is rare, so a branch beats waiting for each comparison.
    for (; i < range.end; ++i) {
      const auto item = static_cast<T>(in[i]);
      if (__builtin_expect(host::replaces<Op>(total, item), 0)) total = item;
    }
  } else if constexpr (!is_commutative_v<Op, T> && is_lazy_window_v<In> &&
                       sizeof(T) <= tuning::generated_bytes) {
    // Generating a batch before folding it lets the compiler vectorise the generator. The order of
    // the fold stays.
    for (Items<T, tuning::generated_batch> batch; range.end - i >= tuning::generated_batch;
         i += tuning::generated_batch) {
      for (int k = 0; k < tuning::generated_batch; ++k) batch[k] = static_cast<T>(in[i + k]);
      for (int k = 0; k < tuning::generated_batch; ++k) total = static_cast<T>(op(total, batch[k]));
    }
  } else if constexpr (!is_commutative_v<Op, T> && sizeof(T) <= tuning::grouped_bytes) {
    // Only one in four operations waits for the total so far.
    const auto pair = [&](int at) {
      return static_cast<T>(op(static_cast<T>(in[at]), static_cast<T>(in[at + 1])));
    };
    for (; range.end - i >= 4; i += 4)
      total = static_cast<T>(op(total, static_cast<T>(op(pair(i), pair(i + 2)))));
  }
  for (; i < range.end; ++i) total = static_cast<T>(op(total, static_cast<T>(in[i])));
  return Fold<T, Op>(total);
}

template <class T, class Op>
struct Prefix {
  Fold<T, Op> before;
  Fold<T, Op> total;
};

// Folds the totals of the first `live` threads onto `seed`.
template <class T, class Op>
TEAMPRIM_DETAIL_FN Prefix<T, Op> across_threads(const Group& g, const Fold<T, Op>& own, int live,
                                                const Op& op, const Fold<T, Op>& seed) {
  Prefix<T, Op> prefix{seed, seed};
  if (g.is_alone()) {
    prefix.total.join(op, own);
    return prefix;
  }
  T* const totals = g.scratch<T>();
  if (g.rank() < live) totals[g.rank()] = own.value();
  g.sync();
  for (int rank = 0; rank < live; ++rank) {
    if (rank == g.rank()) prefix.before = prefix.total;
    prefix.total.add(op, totals[rank]);
  }
  g.sync();
  return prefix;
}

template <class Arrangement, class Item, int I, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> reduce_items(const Group& /*g*/, const Items<Item, I>& x, int count,
                                            const Op& op, Fold<T, Op> seed) {
  Range rest{0, lesser(count, I)};
#ifndef TEAMPRIM_DETAIL_ON_DEVICE
  if constexpr (std::is_same_v<Op, Sum> && std::is_same_v<Item, T> &&
                is_one_of_v<T, int, unsigned> && I >= 128) {
    if (has_wide_vectors()) {
      rest.begin = rest.end / 32 * 32;
      seed.add(op, wide_sum(x.data(), rest.begin));
    }
  }
#endif
  return fold_range<T>(x, rest, op, seed);
}

template <class In, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> reduce_row(const Group& g, const In& in, const Op& op,
                                          const Fold<T, Op>& seed) {
  return across_threads(g, fold_range<T>(in, g.own_range(in.size()), op), g.ranges(in.size()), op,
                        seed)
      .total;
}

}  // namespace teamprim::detail::host
