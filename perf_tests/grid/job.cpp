#include "grid/job.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <tuple>

namespace perf::grid {
namespace {

constexpr int shortest_input = 1000;
constexpr int shortest_segment = 4;
constexpr int longest_segment = 1'000'000;

// The standard fixes this engine's numbers, but not those of its distributions.
class Dice {
 public:
  Dice(const std::string& name, std::uint64_t seed) {
    std::vector<std::uint64_t> words(name.begin(), name.end());
    words.insert(words.end(), {seed, seed >> 32});
    std::seed_seq sequence(words.begin(), words.end());
    engine_.seed(sequence);
  }

  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t bound) { return bits() % bound; }

  // Uniform in the logarithm. One in four lies at a threshold, or just above it.
  int between(std::int64_t low, std::int64_t high, const std::vector<std::int64_t>& thresholds) {
    std::vector<std::int64_t> near;
    for (const std::int64_t threshold : thresholds) {
      if (low <= threshold && threshold < high) near.insert(near.end(), {threshold, threshold + 1});
    }
    if (!near.empty() && below(4) == 0) return static_cast<int>(near[below(near.size())]);
    const double share = std::ldexp(static_cast<double>(bits() >> 11), -53);
    const double span = static_cast<double>(high) / static_cast<double>(std::min(low, high));
    return static_cast<int>(static_cast<double>(std::min(low, high)) * std::pow(span, share));
  }

 private:
  std::mt19937_64 engine_;
};

int draw_size(Dice& dice, const Axes& axes, int length) {
  const auto between = [&](int low, int high) {
    return dice.between(low, high, axes.size_thresholds);
  };
  switch (axes.size) {
    case Size::segment:
      return between(shortest_segment, std::min(length, longest_segment));
    case Size::row:  // a kernel needs many rows to fill a device
      return between(shortest_segment, std::clamp(length / 256, 16, longest_segment));
    case Size::bins:
      return between(2, length);
    case Size::k:
      return between(1, length / 2);
    default:
      return 0;
  }
}

}  // namespace

std::vector<Call>& registered_calls() {
  static std::vector<Call> all;
  return all;
}

std::string Job::description() const {
  constexpr const char* forms[] = {"view", "misaligned", "strided", "lazy", "custom"};
  constexpr const char* kinds[] = {"uniform", "sorted",       "reversed",    "nearly_sorted",
                                   "equal",   "few_distinct", "heavy_tailed"};
  constexpr const char* sizes[] = {"", " segment=", " row=", " bins=", " k="};
  const Axes& axes = call->axes;
  std::string text = call->item + " n=" + std::to_string(length);
  if (axes.size != Size::none) text += sizes[static_cast<int>(axes.size)] + std::to_string(size);
  if (skewed) text += " skewed";
  if (axes.data) text += std::string(" ") + kinds[static_cast<int>(data)];
  text += std::string(" ") + forms[static_cast<int>(form)];
  if (axes.result) text += into ? " into" : " returned";
  return text;
}

std::vector<Job> draw_jobs(const std::string& call, std::uint64_t seed, int count, Limits limits) {
  std::vector<const Call*> items;
  for (const Call& one : registered_calls()) {
    if (one.name == call) items.push_back(&one);
  }
  std::sort(items.begin(), items.end(), [](auto* a, auto* b) { return a->item < b->item; });
  Dice dice(call, seed);
  std::vector<Job> jobs(count);
  for (Job& job : jobs) {
    job.call = items[dice.below(items.size())];
    const Axes& axes = job.call->axes;
    std::tie(job.form, job.set_up) = job.call->forms[dice.below(job.call->forms.size())];
    job.length = dice.between(
        shortest_input, std::min<std::int64_t>(limits.length, limits.bytes / job.call->item_bytes),
        axes.length_thresholds);
    job.size = draw_size(dice, axes, job.length);
    job.data = axes.data ? static_cast<Data>(dice.below(7)) : Data::uniform;
    job.skewed = (axes.size == Size::segment || axes.size == Size::row) && dice.below(2) == 0;
    job.into = dice.below(2) == 0;
    job.seed = dice.bits();
  }
  return jobs;
}

}  // namespace perf::grid
