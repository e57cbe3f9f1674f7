// With a grown workspace and into(), every view-scope call can be captured in a CUDA graph. A
// replay on new data leaves the same memory as the call itself.

#include "kernels/harness.hpp"

#ifdef KOKKOS_ENABLE_CUDA

namespace kernel_test {
namespace {

struct IsMultipleOfThree {
  KOKKOS_FUNCTION bool operator()(int item) const { return item % 3 == 0; }
};

struct PutRank {
  int* ranks;
  KOKKOS_FUNCTION void operator()(std::int64_t at, std::int64_t, std::int64_t rank) const {
    ranks[at] = static_cast<int>(rank);
  }
};

struct CountDifferences {
  const int* a;
  const int* b;
  KOKKOS_FUNCTION void operator()(int i, int& count) const { count += a[i] != b[i] ? 1 : 0; }
};

class Graphs : public testing::Test {
 protected:
  using Workspace = tp::Workspace<Device>;
  using Ints = Kokkos::View<int*, Device>;
  using Table = Kokkos::View<int**, Kokkos::LayoutRight, Device>;
  // Each array has room for two inputs. The outputs come last.
  enum Name { any, small, sorted, starts, shuffled, first, second, total, arrays };
  static constexpr int n = 3000000;
  static constexpr int segments = 1000;

  Graphs() { EXPECT_EQ(cudaStreamCreate(&stream_), cudaSuccess); }
  ~Graphs() override { cudaStreamDestroy(stream_); }

  Ints array(Name name, int length = n) const {
    return Ints(memory_.data() + std::ptrdiff_t{name} * 2 * n, length);
  }

  // The same memory as other items.
  template <class T>
  Kokkos::View<T*, Device> array_of(Name name, int length = n) const {
    return Kokkos::View<T*, Device>(reinterpret_cast<T*>(array(name).data()), length);
  }

  void replays(const char* name, const std::function<void(const Workspace&)>& call) {
    SCOPED_TRACE(name);
    const Workspace s{Device(stream_)};
    Kokkos::deep_copy(memory_, data_[0]);
    call(s);
    s.space().fence();

    cudaGraph_t graph = nullptr;
    cudaGraphExec_t ready = nullptr;
    ASSERT_EQ(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal), cudaSuccess);
    EXPECT_NO_THROW(call(s));
    ASSERT_EQ(cudaStreamEndCapture(stream_, &graph), cudaSuccess);
    ASSERT_EQ(cudaGraphInstantiateWithFlags(&ready, graph, 0), cudaSuccess);
    for (const Ints& data : {data_[1], data_[0]}) {
      Kokkos::deep_copy(memory_, data);
      EXPECT_EQ(cudaGraphLaunch(ready, stream_), cudaSuccess);
      EXPECT_EQ(cudaStreamSynchronize(stream_), cudaSuccess);
      Kokkos::deep_copy(replayed_, memory_);
      Kokkos::deep_copy(memory_, data);
      call(s);
      s.space().fence();
      EXPECT_EQ(differences(replayed_, memory_), 0);
    }
    cudaGraphExecDestroy(ready);
    cudaGraphDestroy(graph);
  }

 private:
  static constexpr int room = arrays * 2 * n;
  using OnHost = Kokkos::View<int*, Kokkos::HostSpace>;

  static Ints draw(int seed) {
    Random random(seed);
    vector<int> all(room, 0);
    const auto put = [&](Name name, vector<int> items, bool rising = false) {
      if (rising) std::sort(items.begin(), items.end());
      std::copy(items.begin(), items.end(), all.begin() + std::ptrdiff_t{name} * 2 * n);
    };
    put(any, random.between<int>(n, -1, 1 << 20));
    put(small, random.between<int>(n, 0, 3));
    put(sorted, random.between<int>(n, 0, n / 4), true);
    put(starts, random.between<int>(segments + 1, 0, n), true);
    put(shuffled, random.permutation(n));
    const Ints data("data", room);
    Kokkos::deep_copy(data, OnHost(all.data(), room));
    return data;
  }

  static int differences(const Ints& a, const Ints& b) {
    int count = 0;
    Kokkos::parallel_reduce(Kokkos::RangePolicy<Device>(0, room),
                            CountDifferences{a.data(), b.data()}, count);
    return count;
  }

  cudaStream_t stream_ = nullptr;
  Ints memory_{"memory", room};
  Ints replayed_{"replayed", room};
  Ints data_[2] = {draw(1), draw(2)};
};

#define REPLAYS(call, ...) replays(#call, [&](const Workspace& s) { tp::call(s, __VA_ARGS__); })

TEST_F(Graphs, CallsOnSequencesReplayOnNewData) {
  const Ints in = array(any), counts = array(small), keys = array(sorted), order = array(shuffled);
  const Ints offsets = array(starts, segments + 1), a = array(first), b = array(second);
  const Ints long_a = array(first, 2 * n), long_b = array(second, 2 * n), few = array(first, 100);
  const auto into = tp::into(Kokkos::View<int, Device>(array(total).data()));
  const IsMultipleOfThree pred;
  REPLAYS(reduce, in, into);
  REPLAYS(inclusive_scan, in, a);
  REPLAYS(exclusive_scan, in, a, 0, into);
  REPLAYS(counts_to_offsets, counts, long_a, into);
  REPLAYS(find_if, keys, pred, into);
  REPLAYS(copy_if, in, in, pred, into);
  REPLAYS(copy_flagged, in, counts, a, into);
  REPLAYS(partition_copy, in, a, b, pred, into);
  REPLAYS(unique_copy, keys, a, into);
  REPLAYS(unique_by_key_copy, keys, in, a, b, into);
  REPLAYS(sort, in);
  REPLAYS(sort_by_key, in, order);
  REPLAYS(argsort, in, a);
  REPLAYS(top_k, in, few);
  REPLAYS(top_k_copy, in, b, few);
  REPLAYS(histogram, in, few, tp::EvenBins(0, 1 << 20));
  REPLAYS(reduce_by_key, keys, in, keys, in, into);
  REPLAYS(inclusive_scan_by_key, keys, in, a);
  REPLAYS(exclusive_scan_by_key, keys, in, a, 0);
  REPLAYS(run_length_encode, keys, a, b, into);
  REPLAYS(run_length_decode, in, counts, long_a, into);
  REPLAYS(adjacent_difference, in, a);
  REPLAYS(merge, keys, keys, long_a);
  REPLAYS(merge_by_key, keys, in, keys, order, long_a, long_b);
  REPLAYS(lower_bound, keys, in, a);
  REPLAYS(upper_bound, keys, in, a);
  REPLAYS(segmented_reduce, in, a, offsets, 0);
  REPLAYS(segmented_inclusive_scan, in, a, offsets);
  REPLAYS(segmented_exclusive_scan, in, a, offsets, 0);
  REPLAYS(segmented_sort, in, offsets);
  REPLAYS(segmented_sort_by_key, in, order, offsets);
  REPLAYS(segmented_top_k, in, offsets, Table(a.data(), segments, 12));
  REPLAYS(segmented_top_k, in, offsets, Table(a.data(), segments, 200));
  REPLAYS(for_each_in_segments, offsets, PutRank{a.data()});
  REPLAYS(reduce_by_key, keys, in, a, b, tp::InOrder{tp::Sum{}}, into);
  REPLAYS(sort, array_of<std::uint64_t>(any));
}

TEST_F(Graphs, CallsOnParticlesReplayOnNewData) {
  const Ints in = array(any), counts = array(small), keys = array(sorted), order = array(shuffled);
  const Ints a = array(first), b = array(second), few = array(first, 100);
  const auto into = tp::into(Kokkos::View<int, Device>(array(total).data()));
  const int cells = n / 4 + 1;
  REPLAYS(bin, keys, few, b);
  REPLAYS(bin, counts, few, Table(b.data(), 100, 50), into);
  REPLAYS(bin, keys, array(first, cells), Table(b.data(), cells, 6), into);
  REPLAYS(sort_rows, Table(in.data(), n / 4, 4), counts);
  REPLAYS(permute, order, in, keys);
  REPLAYS(gather, order, in, a);
  REPLAYS(scatter, order, in, a);
  REPLAYS(fill_holes, array(shuffled, 5000), n, a);
  REPLAYS(remove, array(shuffled, 5000), n, in, keys);
  REPLAYS(pack, order, array_of<char>(first, 8 * n), in, keys);
  REPLAYS(unpack, array_of<char>(any, 8 * n), 0, n, a, b);
}

// As floats, the integers are subnormal numbers.
TEST_F(Graphs, SumsOfFloatsReplayOnNewData) {
  const Ints keys = array(sorted), offsets = array(starts, segments + 1);
  const auto terms = array_of<float>(shuffled), sums = array_of<float>(first);
  const auto few = array_of<float>(first, 100);
  const tp::EvenBins bins(0, n / 4);
  const tp::ExactSum exact;
  REPLAYS(reduce, terms, exact, tp::into(Kokkos::View<float, Device>(sums.data())));
  REPLAYS(segmented_reduce, terms, sums, offsets, 0.0F, exact);
  REPLAYS(reduce_by_key, keys, terms, array(second), sums, exact,
          tp::into(Kokkos::View<int, Device>(array(total).data())));
  REPLAYS(histogram, keys, few, bins, terms);
  REPLAYS(histogram, keys, few, bins, terms, exact);
  REPLAYS(scatter_add, keys, terms, sums);
  REPLAYS(scatter_add, keys, terms, sums, tp::InOrder{tp::Sum{}});
  REPLAYS(scatter_add, keys, terms, sums, exact);
}

#undef REPLAYS

}  // namespace
}  // namespace kernel_test

#endif
