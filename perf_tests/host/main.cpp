// The host as the harness's machine, and its cases and targets. The view/openmp_* cases use all of
// OpenMP's threads and the wall clock: run them with OMP_NUM_THREADS=1 and again with more to see
// how they scale. All others use one core.

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <list>

#include "harness/machine.hpp"
#include "host/exec.hpp"

namespace perf {
namespace {

class Host final : public Machine {
 public:
  std::string description() const override {
    std::string text =
        describe_processor() + ", one core, " + kokkos_version() + ", " + Exec::name();
#ifdef KOKKOS_ENABLE_OPENMP
    text += "; threads for view/openmp_*: " + std::to_string(Kokkos::OpenMP().concurrency());
#endif
    return text;
  }
  int items() const override { return 1 << 22; }
  // The last-level cache takes many passes to settle.
  double warm_up_seconds() const override { return 0.1; }

  Word* allocate(std::size_t words) override {
    return buffers_.emplace_back("perf::buffer", words).data();
  }
  const int* upload(const std::vector<int>& values) override {
    return tables_.emplace_back(values).data();
  }

  void admit(const Case& job_case) const override {
    if (job_case.clock == Clock::work && Exec().concurrency() > 1) {
      throw std::runtime_error(
          "this case is for one core, so without Kokkos::Serial it needs OMP_NUM_THREADS=1");
    }
  }

  void generate(Input input, int count, Word* to, std::size_t words) override {
    for (std::size_t place = 0; place < words; ++place)
      to[place] = input_word(input, static_cast<Word>(place), count);
  }

  void poison(Word* to, std::size_t words) override {
    std::memset(to, poison_byte, words * sizeof(Word));
  }
  void copy(const Word* from, Word* to, std::size_t words) override {
    std::memcpy(to, from, words * sizeof(Word));
  }

  std::uint64_t hash(const Word* from, std::size_t words) override {
    std::uint64_t sum = 0;
    for (std::size_t place = 0; place < words; ++place)
      sum += hash_term(from[place], static_cast<Word>(place));
    return sum;
  }

  double seconds(const std::function<void()>& call, Clock clock) override {
    const double start = read(clock);
    call();
    return read(clock) - start;
  }

 private:
  static double read(Clock clock) {
    std::timespec now{};
    clock_gettime(clock == Clock::wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
  }

  std::list<Kokkos::View<Word*, Kokkos::HostSpace>> buffers_;
  std::list<std::vector<int>> tables_;
};

Comparison loop(double target = 0) { return {"teamprim/", "loop/", target}; }
Comparison kokkos(double target = 0) { return {"teamprim/", "Kokkos/", target}; }

// Tiles and rows have 2048 items unless a name says otherwise.
std::vector<Case> kernel_cases() {
  return {
      {"tile/scan", {loop(0.9), kokkos()}},
      {"tile/reduce", {loop(0.9), kokkos()}},
      {"tile/sort", {kokkos(5), loop()}, Input::distinct, 1, Restore::output},
      {"team/sort_128", {kokkos(5), loop()}, Input::distinct, 1, Restore::output, 128},
      {"team/sort_2048", {kokkos(5), loop()}, Input::distinct, 1, Restore::output},
      {"team/pairs_60_to_99",
       {kokkos(1), loop()},
       Input::distinct,
       2,
       Restore::output,
       ragged_rows},
      {"team/pairs_2048", {kokkos(1), loop()}, Input::distinct, 2, Restore::output},
      {"team/scan", {kokkos(1), loop()}},
      {"team/reduce", {kokkos(1), loop()}},
      {"team/copy_if", {kokkos(1), loop()}},
      {"team/unique_copy", {kokkos(1), loop()}, Input::three_values},
      {"team/partition_copy", {kokkos(1), loop()}},
      {"team/difference", {kokkos(1), loop()}},
  };
}

// Only the cases on one core have targets.
void append_view_cases(std::vector<Case>& cases, const std::string& prefix, Clock clock) {
  const auto against = [&](double target) { return kokkos(clock == Clock::work ? target : 0); };
  std::vector<Case> more{
      {"sort", {against(5)}, Input::distinct, 1, Restore::output},
      {"sort_pairs", {against(8), loop()}, Input::distinct, 2, Restore::output},
      {"scan", {against(1), loop()}},
      {"copy_if", {against(1), loop()}},
  };
  if (clock == Clock::work) more.front().comparisons.push_back({"teamprim/", "Highway/"});
  for (Case& one : more) {
    one.name = prefix + one.name;
    one.items = 1 << 23;
    one.clock = clock;
    if (one.restore == Restore::output) one.runs = 3;  // the peers' sorts take seconds
    cases.push_back(one);
  }
}

std::vector<Case> host_cases() {
  std::vector<Case> cases = kernel_cases();
  append_view_cases(cases, one_core_prefix, Clock::work);
  append_view_cases(cases, openmp_prefix, Clock::wall);
  return cases;
}

auto settings() {
  const bool one_thread = !has_serial && !std::getenv("OMP_NUM_THREADS");
#if KOKKOS_VERSION >= 30700
  Kokkos::InitializationSettings chosen;
  return one_thread ? chosen.set_num_threads(1) : chosen;
#else
  return Kokkos::InitArguments(one_thread ? 1 : -1);
#endif
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(perf::settings());
  perf::Host host;
  return perf::run_suite(argc, argv, host, perf::host_cases(), {"M items/s", 1e6});
}
