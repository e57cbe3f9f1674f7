// Histograms, and the calls that bin and move particle data.

#include "grid/calls/entry.hpp"

namespace perf::grid {
namespace {

// Whole numbers below the number of bins, so that no sample is near an edge.
template <class T>
struct Samples {
  Places places;
  KOKKOS_FUNCTION T operator()(int i) const {
    return static_cast<T>(places(i) + (std::is_floating_point_v<T> ? 0.5 : 0));
  }
};

struct Histogram {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const int bins = std::min(c.job.size, sizeof(T) < 4 ? 1 << 8 * (sizeof(T) % 4) : 1 << 20);
    const auto in = input<F>(c, c.n, Samples<T>{{distribution(c), bins}});
    const Array<int> counts(c.output<int>(bins), bins);
    using Level = std::conditional_t<std::is_floating_point_v<T>, T, int>;
    const auto end = static_cast<Level>(bins);
    c.moves(c.n * sizeof(T));
    ours(c, [=](auto& s) { tp::histogram(s, in.ours(), counts, tp::EvenBins(Level{0}, end)); });
    library::histogram(c, in.theirs(), counts.data(), bins, end);
  }
};

struct Itself {
  KOKKOS_FUNCTION int operator()(int bin) const { return bin; }
};

// Atomics count as a peer, though they do not repeat for floats.
template <bool AsHistogram>
struct Deposit {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const int bins = c.job.size;
    const auto places = input(c, c.n, Places{distribution(c), bins});
    const auto weights = terms<T, F>(c);
    const T* const zeros = input(
                               c, bins, KOKKOS_LAMBDA(int) { return T{}; })
                               .data;
    const Array<T> totals(AsHistogram ? c.output<T>(bins) : c.in_place(zeros, bins), bins);
    c.moves(c.n * (sizeof(int) + sizeof(T)));
    ours(c, [=](auto& s) {
      if constexpr (AsHistogram) {
        tp::histogram(s, places.ours(), totals, Itself{}, weights.ours());
      } else {
        tp::scatter_add(s, places.ours(), weights.ours(), totals);
      }
    });
    const auto amounts = weights.theirs();
    const bool alone = Exec().concurrency() == 1;
    const auto deposit = KOKKOS_LAMBDA(int i) {
      if (alone) {
        totals(places.data[i]) += amounts[i];
      } else {
        Kokkos::atomic_add(&totals(places.data[i]), amounts[i]);
      }
    };
    c.peer({"plain/deposit", [=] {
              if (AsHistogram) Kokkos::deep_copy(Exec(), totals, T{});
              Kokkos::parallel_for(Range(0, places.n), deposit);
            }});
  }
};

struct Bin {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const int bins = c.job.size;
    const auto cells = input<F>(c, c.n, Places{distribution(c), bins});
    const Array<int> offsets(c.output<int>(bins + 1), bins + 1);
    const Array<int> permutation(c.output<int>(c.n), c.n);
    ours(c, [=](auto& s) { tp::bin(s, cells.ours(), offsets, permutation); });
    library::bin(c, cells.data, bins, offsets.data(), permutation.data());
  }
};

// A permutation whose entries lie as the job's data do.
inline Input<int> permutation_like_data(Contest& c) {
  int* const indices = c.memory<int>(c.n);
  tp::argsort(Exec(), items<u64>(c).ours(), Array<int>(indices, c.n));
  return {indices, c.n};
}

template <bool Scatters>
struct Move {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto indices = permutation_like_data(c);
    const auto in = terms<T, F>(c);
    const auto from = in.theirs();
    T* const to = c.output<T>(c.n);
    c.moves(c.n * (sizeof(int) + 2 * sizeof(T)));
    ours(c, [=](auto& s) {
      if constexpr (Scatters) {
        tp::scatter(s, indices.ours(), in.ours(), Array<T>(to, in.n));
      } else {
        tp::gather(s, indices.ours(), in.ours(), Array<T>(to, in.n));
      }
    });
    plain(
        c, "loop", c.n, KOKKOS_LAMBDA(int i) {
          to[Scatters ? indices.data[i] : i] = from[Scatters ? i : indices.data[i]];
        });
  }
};

struct Permute {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto indices = permutation_like_data(c);
    const Array<T> array(c.in_place(terms<T>(c).data, c.n), c.n);
    T* const copy = c.memory<T>(c.n);
    ours(c, [=](auto& s) { tp::permute(s, indices.ours(), array); });
    const auto gather = KOKKOS_LAMBDA(int i) { copy[i] = array(indices.data[i]); };
    c.peer({"plain/gather+copy",
            [=] {
              Kokkos::parallel_for(Range(0, indices.n), gather);
              Kokkos::deep_copy(Exec(), array, Array<T>(copy, indices.n));
            },
            [=] { return indices.n * sizeof(T); }});
  }
};

template <bool Packs>
struct Pack {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto indices = permutation_like_data(c);
    const auto in = terms<T>(c);
    T* const to = c.output<T>(c.n);
    const std::size_t bytes = c.n * sizeof(T);
    c.moves(2 * bytes);
    ours(c, [=](auto& s) {
      if constexpr (Packs) {
        tp::pack(s, indices.ours(), Array<char>(reinterpret_cast<char*>(to), bytes), in.ours());
      } else {
        tp::unpack(s, Array<const char>(reinterpret_cast<const char*>(in.data), bytes), 0, in.n,
                   Array<T>(to, in.n));
      }
    });
    plain(
        c, "loop", c.n, KOKKOS_LAMBDA(int i) { to[i] = in.data[Packs ? indices.data[i] : i]; });
  }
};

const Registration binned([] {
  constexpr bool atomic = is_number<Item> && sizeof(Item) >= 4;
  Axes bins{with_data, no_result, Size::bins};
  if (on_gpu)
    bins.size_thresholds = {255, 65535, gpu_tuning::most_weighed_bins, gpu_tuning::slice_bytes / 8,
                            gpu_tuning::slice_bytes / 4};
  add_if<is_number<Item>, Histogram, lazy>("view/histogram", bins);
  add_if<atomic && (sizeof(Item) == 8 || !std::is_integral_v<Item>), Deposit<true>, lazy>(
      "view/histogram_weighted", bins);
  add_if<atomic, Deposit<false>>("view/scatter_add", bins);
  add_if<std::is_same_v<Item, u32>, Bin>("view/bin", bins);
  add<Move<false>, strided, lazy>("view/gather", {with_data});
  add<Move<true>>("view/scatter", {with_data});
  const Axes moving{with_data, no_result, Size::none, {gpu_tuning::most_single_words}};
  add<Permute>("view/permute", moving);
  add<Pack<true>>("view/pack", moving);
  add<Pack<false>>("view/unpack", {});
});

}  // namespace
}  // namespace perf::grid
