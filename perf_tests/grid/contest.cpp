#include "grid/contest.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "grid/items.hpp"
#include "harness/machine.hpp"
#include "harness/views.hpp"
#ifdef KOKKOS_ENABLE_CUDA
#include "gpu/device.hpp"
#endif

namespace perf::grid {
namespace {

using Words = Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>>;
using HostBytes = Kokkos::View<char*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

constexpr std::size_t widest_result = 128;

#ifdef KOKKOS_ENABLE_CUDA
using ResultSpace = Kokkos::CudaHostPinnedSpace;
double seconds_of(const Action& run) { return gpu_seconds(run, Clock::wall); }
#else
using ResultSpace = Kokkos::HostSpace;
double seconds_of(const Action& run) {
  const Kokkos::Timer timer;
  run();
  return timer.seconds();
}
#endif

void* result_on_host() {
  static void* const place = Kokkos::kokkos_malloc<ResultSpace>("result", widest_result);
  return place;
}

void copy_bytes(char* to, const void* from, std::size_t bytes) {
  if constexpr (on_gpu) {
    Kokkos::deep_copy(Exec(), Array<char>(to, bytes),
                      Array<const char>(static_cast<const char*>(from), bytes));
  } else {
    std::memcpy(to, from, bytes);
  }
}

struct HashWords {
  const std::uint64_t* words;
  KOKKOS_FUNCTION void operator()(std::int64_t i, std::uint64_t& sum) const {
    sum += mix(words[i] + mix(i));
  }
};

std::size_t words_for(std::size_t bytes) { return (bytes + 7) / 8; }

double median(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

// Reading and writing both count.
double copy_bandwidth() {
  static const double bandwidth = [] {
    const std::size_t bytes = std::size_t{on_gpu ? 512 : 128} << 20;
    const Kokkos::View<char*, Exec> memory("copy", 2 * bytes);
    std::vector<double> times(5);
    for (double& time : times)
      time = seconds_of([&] { copy_bytes(memory.data(), memory.data() + bytes, bytes); });
    return 2.0 * static_cast<double>(bytes) / median(times);
  }();
  return bandwidth;
}

}  // namespace

std::string describe_machine() {
#ifdef KOKKOS_ENABLE_CUDA
  return describe_gpu() + ", " + kokkos_version();
#else
  return describe_processor() + ", " + Exec::name() + " with " +
         std::to_string(Exec().concurrency()) + " thread(s), " + kokkos_version();
#endif
}

char* Contest::allocate(std::size_t bytes) {
  return memory_
      .emplace_back(Kokkos::view_alloc("perf::grid", Kokkos::WithoutInitializing),
                    8 * words_for(bytes + 1))
      .data();
}

char* Contest::add_output(const void* original, std::size_t bytes) {
  outputs_.push_back({allocate(bytes), original, bytes});
  return outputs_.back().data;
}

char* Contest::add_result(std::size_t bytes) {
  if (job.into) return add_output(nullptr, bytes);
  returned_ = result_on_host();
  result_ = {allocate(bytes), nullptr, bytes};
  return result_.data;
}

void Contest::peer(Entrant entrant) {
  if (returned_ != nullptr) {
    entrant.run = [this, run = entrant.run] {
      run();
      if constexpr (on_gpu) {
        Kokkos::deep_copy(Exec(), HostBytes(static_cast<char*>(returned_), result_.bytes),
                          Array<char>(result_.data, result_.bytes));
        Exec().fence();
      } else {
        std::memcpy(returned_, result_.data, result_.bytes);
      }
    };
  }
  peers_.push_back(std::move(entrant));
}

void Contest::extend_peers(const std::string& suffix, const Action& step) {
  for (Entrant& entrant : peers_) {
    entrant.name += suffix;
    entrant.run = [step, run = entrant.run] {
      run();
      step();
    };
  }
}

Segments Contest::segments(int mean, bool skewed) {
  std::vector<int> offsets{0};
  int longest = 0;
  // Lanes that suit the mean row would take seconds for a far longer one, on every side.
  const double most = on_gpu && job.call->axes.size == Size::row ? 64.0 * mean : n;
  while (offsets.back() < n) {
    const double share =
        std::ldexp(static_cast<double>((mix(job.seed + offsets.size()) >> 11) + 1), -53);
    // A Pareto distribution with the exponent 1.25, from zero on, or within a quarter of the mean.
    const double length = mean * (skewed ? (std::pow(share, -0.8) - 1) / 4 : 0.75 + share / 2);
    offsets.push_back(offsets.back() + static_cast<int>(std::min<double>(
                                           {length + 0.5, most, 1.0 * n - offsets.back()})));
    longest = std::max(longest, offsets.back() - offsets[offsets.size() - 2]);
  }
  char* const to = allocate(offsets.size() * sizeof(int));
  const HostBytes from(reinterpret_cast<char*>(offsets.data()), offsets.size() * sizeof(int));
  Kokkos::deep_copy(Array<char>(to, from.size()), from);
  return {reinterpret_cast<const int*>(to), static_cast<int>(offsets.size()) - 1, longest};
}

void Contest::restore() const {
  for (const Output& out : outputs_) {
    if (out.original != nullptr) copy_bytes(out.data, out.original, out.bytes);
  }
}

std::uint64_t Contest::outputs_of(const Entrant& entrant) const {
  for (const Output& out : outputs_)
    Kokkos::deep_copy(Array<char>(out.data, 8 * words_for(out.bytes)), char{0x5A});
  if (returned_ != nullptr) std::memset(returned_, 0x5A, widest_result);
  restore();
  entrant.run();
  if (entrant.collect) entrant.collect();
  std::uint64_t hash = 0;
  for (const Output& out : outputs_) {
    std::uint64_t sum = 0;
    Kokkos::parallel_reduce(Words(0, static_cast<std::int64_t>(words_for(out.bytes))),
                            HashWords{reinterpret_cast<const std::uint64_t*>(out.data)}, sum);
    hash = mix(hash) + sum;
  }
  for (std::size_t i = 0; i < result_.bytes; ++i)
    hash = mix(hash) + static_cast<const unsigned char*>(returned_)[i];
  return hash;
}

void Contest::compare() {
  const std::uint64_t own = outputs_of(ours_);
  for (const Entrant& other : peers_) {
    if (outputs_of(other) != own)
      throw std::runtime_error("the output differs from that of " + other.name);
  }
  if (outputs_of(ours_) != own) throw std::runtime_error("the output changed in a second call");
}

Outcome Contest::measure(const std::list<Contest>& contests) {
  constexpr double enough_seconds = on_gpu ? 0.01 : 0.03;
  constexpr double long_seconds = on_gpu ? 0.05 : 1;  // one such run is steady enough
  constexpr std::size_t fewest_runs = 3;
  constexpr std::size_t most_runs = on_gpu ? 51 : 15;
  const Contest& first = contests.front();
  const auto entrant = [](const Contest& c, std::size_t i) -> const Entrant& {
    return i == 0 ? c.ours_ : c.peers_[i - 1];
  };
  // Whether a peer takes part can depend on the data.
  std::size_t entrants = first.peers_.size() + 1;
  for (const Contest& c : contests) entrants = std::min(entrants, c.peers_.size() + 1);
  std::vector<std::vector<double>> times(entrants);
  std::vector<double> spent(entrants);
  for (std::size_t run = 0; run < most_runs; ++run) {
    for (std::size_t i = 0; i < entrants; ++i) {
      if (spent[i] > (run < fewest_runs ? long_seconds : enough_seconds)) continue;
      for (const Contest& c : contests) c.restore();
      const double seconds = seconds_of([&] {
        for (const Contest& c : contests) entrant(c, i).run();
      });
      spent[i] += seconds;
      times[i].push_back(seconds / static_cast<double>(contests.size()));
    }
  }
  std::vector<Timing> timings;
  for (std::size_t i = 0; i < entrants; ++i) {
    const Entrant& one = entrant(first, i);
    timings.push_back(
        {one.name, median(times[i]), one.temporary_bytes ? one.temporary_bytes() : 0});
  }
  const Timing& fastest = *std::min_element(timings.begin() + 1, timings.end(),
                                            [](auto& a, auto& b) { return a.seconds < b.seconds; });
  // What fits a cache can move faster than the memory allows, without being at any limit.
  const bool in_cache = first.moved_bytes_ < std::size_t{128} << 20;
  return {timings[0], fastest,
          in_cache
              ? 0
              : static_cast<double>(first.moved_bytes_) / timings[0].seconds / copy_bandwidth()};
}

}  // namespace perf::grid
