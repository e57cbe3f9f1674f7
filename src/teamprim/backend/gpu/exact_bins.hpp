// Two ways for a team to add a long row exactly, at the speed of memory. Each adds most items to
// doubles that cannot round, and passes only those on to the team's superaccumulator.
#pragma once

#include <teamprim/backend/gpu/exact.hpp>
#include <teamprim/backend/gpu/reduce.hpp>

namespace teamprim::detail::gpu {

// For floats: each thread has a double in scratch for every 16 binades (Malcolm, "On accurate
// floating-point summation", 1971).
//
// Invariant: the floats of a bin are multiples of one unit, and below 2^39 of them. So any 2^14 add
// up without rounding, in any order.
class ExponentBins {
  static constexpr int bins = 16;

 public:
  static constexpr int threads = bins * bins;
  static constexpr int bytes = bins * threads * size_v<double>;
  static constexpr int most_per_thread = (1 << 14) / bins;

  template <class G>
  TEAMPRIM_DETAIL_FN ExponentBins(const G& g, double* scratch) : sums_(scratch) {
    each_slot<bins>([&](int bin) { sums_[bin * threads + g.rank()] = 0; });
  }

  template <class T, class G, int N>
  TEAMPRIM_DETAIL_FN void add(const G& g, std::int64_t* /*sum*/, const Items<float, N>& x) {
    each_slot<N>([&](int i) {
      const auto bin = static_cast<int>(detail::bit_cast<std::uint32_t>(x[i]) >> 27) & (bins - 1);
      double& held = sums_[bin * threads + g.rank()];
      held = add_rounded(held, detail::widened_exactly(x[i]));
    });
  }

  // Each thread takes a part of one bin.
  template <class T, class G>
  TEAMPRIM_DETAIL_FN void flush(const G& g, std::int64_t* sum) {
    g.sync();
    const double* const part = sums_ + g.rank() / bins * threads + g.rank() % bins;
    double total = 0;
    each_slot<bins>([&](int i) { total = add_rounded(total, part[i * bins]); });
    add_to_shared<T>(g, sum, total);
    g.sync();
  }

 private:
  double* sums_;  // by bin, and then by thread
};

// For doubles: a warp cuts each item into slices at bits that it has chosen below its greatest one,
// and adds each slice to a double of its own (the extraction of Rump, Ogita and Oishi, "Accurate
// floating-point summation", 2008). An item outside that window goes to the superaccumulator.
//
// Invariant: slices_[k] starts at 1.5 times a power of two, and stays within that binade. Adding an
// item so rounds it at a fixed bit, and leaves an exact rest for the next. The last takes all of
// its rest, and no number is subnormal.
class SlicedSum {
  static constexpr int slices = 4;
  static constexpr int thread_bits = 8;
  static constexpr int headroom = thread_bits + log2_floor(widest_warp) + 2;
  static constexpr int step = 53 - headroom;
  // In binades: the window, and how far it reaches above the item that has placed it.
  static constexpr int width = (slices - 1) * step - headroom + 1;
  static constexpr int slack = 8;

 public:
  static constexpr int threads = 256;
  static constexpr int bytes = 0;
  static constexpr int most_per_thread = 1 << thread_bits;

  template <class G>
  TEAMPRIM_DETAIL_FN SlicedSum(const G& /*g*/, double* /*scratch*/) {
    place_window(0);
  }

  template <class T, class G, int N>
  TEAMPRIM_DETAIL_FN void add(const G& g, std::int64_t* sum, Items<double, N> x) {
    bool fit = true;
    each_slot<N>([&](int i) { fit &= fits(x[i]); });
    if (g.votes(!fit) != 0) {
      int greatest = 0;
      each_slot<N>([&](int i) { greatest = larger(greatest, field_of(x[i])); });
      greatest = reduce_threads(g.own_lanes(), greatest, Max{}).value();
      if (greatest >= end_ || greatest < end_ - 3 * slack) {
        flush<T>(g, sum);
        place_window(greatest + slack);
      }
      each_slot<N>([&](int i) {
        if (fits(x[i])) return;
        add_to_shared<T>(g, sum, x[i]);
        x[i] = 0;
      });
    }
    each_slot<N>([&](int i) {
      double rest = x[i];
      each_slot<slices - 1>([&](int k) {
        const double old = slices_[k];
        slices_[k] = add_rounded(old, rest);
        rest = add_rounded(rest, -add_rounded(slices_[k], -old));
      });
      slices_[slices - 1] = add_rounded(slices_[slices - 1], rest);
    });
    is_empty_ = false;
  }

  // Lane k ends with the warp's total of slice k.
  template <class T, class G>
  TEAMPRIM_DETAIL_FN void flush(const G& g, std::int64_t* sum) {
    if (is_empty_) return;
    double own = 0;
    each_slot<slices>([&](int k) {
      double total = add_rounded(slices_[k], -start_of(k));
      each_slot<log2_floor(widest_warp)>([&](int bit) {
        if (1 << bit < g.lanes())
          total = add_rounded(total, g.from_lane(total, g.lane() ^ 1 << bit));
      });
      if (g.lane() == k) own = total;
    });
    add_to_shared<T>(g, sum, own);
  }

 private:
  TEAMPRIM_DETAIL_FN static std::uint64_t bits_of(double x) {
    return detail::opaque(detail::bit_cast<std::uint64_t>(x));
  }
  TEAMPRIM_DETAIL_FN static int field_of(double x) {
    return static_cast<int>(bits_of(x) >> 52) & FloatFormat<double>::special_field;
  }
  TEAMPRIM_DETAIL_FN bool fits(double x) const {
    const auto high = static_cast<std::uint32_t>(bits_of(x) >> 32) << 1;
    return high - (static_cast<std::uint32_t>(end_ - width) << 21) < std::uint32_t{width} << 21 ||
           (high | static_cast<std::uint32_t>(bits_of(x))) == 0;
  }

  TEAMPRIM_DETAIL_FN double start_of(int slice) const {
    const auto field = static_cast<std::uint64_t>(end_ + headroom - slice * step);
    return FloatFormat<double>::from_bits(slice < slices - 1 ? (2 * field + 1) << 51 : 0);
  }
  TEAMPRIM_DETAIL_FN void place_window(int end) {
    end_ = clamped(end, width + 53, FloatFormat<double>::special_field - 1 - headroom);
    each_slot<slices>([&](int k) { slices_[k] = start_of(k); });
    is_empty_ = true;
  }

  double slices_[slices];
  int end_;  // the exponent field above the window
  bool is_empty_;
};

}  // namespace teamprim::detail::gpu
