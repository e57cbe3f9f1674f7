// One host core as the harness's machine, and its cases and targets.

#include <algorithm>
#include <ctime>
#include <list>

#include "harness/machine.hpp"
#include "host/exec.hpp"

namespace perf {
namespace {

class Core final : public Machine {
 public:
  std::string description() const override { return "one core, " + kokkos_version() + ", " + Exec::name(); }
  int items() const override { return 1 << 22; }
  // The last-level cache takes many passes to settle.
  double warm_up_seconds() const override { return 0.1; }

  Word* allocate(std::size_t words) override { return buffers_.emplace_back("perf::buffer", words).data(); }
  const int* upload(const std::vector<int>& values) override { return tables_.emplace_back(values).data(); }

  void generate(Input input, Word* to) override {
    for (Word place = 0; place < 2U * items(); ++place) to[place] = input_word(input, place, items());
  }

  void poison(Word* to, std::size_t words) override { std::memset(to, poison_byte, words * sizeof(Word)); }
  void copy(const Word* from, Word* to, std::size_t words) override { std::memcpy(to, from, words * sizeof(Word)); }

  std::uint64_t hash(const Word* from, std::size_t words) override {
    std::uint64_t sum = 0;
    for (std::size_t place = 0; place < words; ++place) sum += hash_term(from[place], static_cast<Word>(place));
    return sum;
  }

  double seconds(const std::function<void()>& call) override {
    const double start = thread_seconds();
    call();
    return thread_seconds() - start;
  }

 private:
  static double thread_seconds() {
    std::timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
  }

  std::list<Kokkos::View<Word*, Kokkos::HostSpace>> buffers_;
  std::list<std::vector<int>> tables_;
};

Comparison loop(double target = 0) { return {"teamprim/", "loop/", target}; }
Comparison kokkos(double target = 0) { return {"teamprim/", "Kokkos/", target}; }

// Tiles and rows have 2048 items unless a name says otherwise.
std::vector<Case> host_cases() {
  return {
      {"tile/scan", {loop(0.9), kokkos()}},
      {"tile/reduce", {loop(0.9), kokkos()}},
      {"tile/sort", {kokkos(5), loop()}, Input::distinct, 1, Restore::output},
      {"team/sort_128", {kokkos(5), loop()}, Input::distinct, 1, Restore::output, 128},
      {"team/sort_2048", {kokkos(5), loop()}, Input::distinct, 1, Restore::output},
      {"team/pairs_60_to_99", {kokkos(1), loop()}, Input::distinct, 2, Restore::output, ragged_rows},
      {"team/pairs_2048", {kokkos(1), loop()}, Input::distinct, 2, Restore::output},
      {"team/scan", {kokkos(1), loop()}},
      {"team/reduce", {kokkos(1), loop()}},
      {"team/copy_if", {kokkos(1), loop()}},
      {"team/unique_copy", {kokkos(1), loop()}, Input::three_values},
      {"team/partition_copy", {kokkos(1), loop()}},
      {"team/difference", {kokkos(1), loop()}},
  };
}

auto one_thread() {
#if KOKKOS_VERSION >= 30700
  return Kokkos::InitializationSettings().set_num_threads(1);
#else
  return Kokkos::InitArguments(1);
#endif
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(perf::one_thread());
  perf::Core core;
  return perf::run_suite(argc, argv, core, perf::host_cases(), {"M items/s", 1e6});
}
