// Hands the contenders to Google Benchmark and gathers their results.

#include "harness/suite.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <string_view>

#include "harness/applications.hpp"
#include "harness/case_runner.hpp"
#include "harness/report.hpp"

namespace perf {
namespace {

std::vector<Contender>& registry() {
  static std::vector<Contender> all;
  return all;
}

// The tables take the place of a line for each benchmark.
struct SilentReporter : benchmark::BenchmarkReporter {
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

struct Tournament {
  Machine& machine;
  const std::vector<Case>& cases;
  RateUnit unit;
  std::unique_ptr<CaseRunner> runner = {};
  std::vector<Result> results = {};
  double copy_rate = 0;
  int failures = 0;
  bool lost = false;

  void play(benchmark::State& state, const Case& job_case, const Contender& contender) {
    if (lost) return state.SkipWithError("not run, after an error on the device");
    try {
      if (!runner) runner = std::make_unique<CaseRunner>(machine, cases);
      const double rate = runner->rate(job_case, contender);
      if (results.empty()) copy_rate = runner->copy_rate() / unit.items_per_second;
      const int items = runner->items(job_case);
      while (state.KeepRunning()) state.SetIterationTime(items / rate);
      state.SetItemsProcessed(items);
      const Resources resources = contender.resources ? contender.resources() : Resources{};
      results.push_back({&contender, rate / unit.items_per_second, resources});
      if (!contender.resources) return;
      state.counters["registers"] = resources.registers;
      state.counters["local_bytes"] = resources.local_bytes;
      state.counters["scratch_bytes"] = resources.scratch_bytes;
    } catch (const std::exception& error) {
      ++failures;
      lost = dynamic_cast<const MachineLost*>(&error) != nullptr;
      std::fprintf(stderr, "FAILED %s/%s: %s\n", job_case.name.c_str(), contender.label().c_str(),
                   error.what());
      state.SkipWithError(error.what());
    }
  }
};

// Returns false if a contender names no case.
bool register_benchmarks(Tournament& tournament, const std::vector<Case>& cases) {
  const std::vector<Contender>& all = registry();
  for (const Contender& contender : all) {
    if (std::none_of(cases.begin(), cases.end(),
                     [&](auto& one) { return one.name == contender.case_name; })) {
      std::fprintf(stderr, "%s names the unknown case %s.\n", contender.label().c_str(),
                   contender.case_name.c_str());
      return false;
    }
  }
  for (const Case& job_case : cases) {
    // What no peer can check is not timed.
    if (std::none_of(all.begin(), all.end(), [&](const Contender& one) {
          return one.case_name == job_case.name && one.side != "teamprim";
        })) {
      std::fprintf(stderr, "Leaving out %s: no peer for it is built.\n", job_case.name.c_str());
      continue;
    }
    for (const Contender& contender : all) {
      if (contender.case_name != job_case.name) continue;
      const std::string name = job_case.name + "/" + contender.label();
      const auto play = [&](benchmark::State& state) {
        tournament.play(state, job_case, contender);
      };
      benchmark::RegisterBenchmark(name.c_str(), play)
          ->UseManualTime()
          ->Iterations(1)
          ->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}

void print_help() {
  benchmark::PrintDefaultHelp();
  std::printf(
      "          [--settings]  list the rate of every setting\n"
      "          [--json=FILE] write the table of comparisons to a file\n"
      "          [FILE.mtx]... also run the sparse cases on these Matrix Market files\n");
}

}  // namespace

// Sides stay together, and peers come first, so that their figures survive a fault in one of our
// kernels.
void add(Contender contender) {
  const auto order = [](const Contender& one) {
    return std::make_pair(one.side == "teamprim", one.side);
  };
  const auto before = [&](const Contender& left, const Contender& right) {
    return order(left) < order(right);
  };
  const auto place = std::upper_bound(registry().begin(), registry().end(), contender, before);
  registry().insert(place, std::move(contender));
}

void add_prepared(const std::string& case_name, const std::string& side, const std::string& variant,
                  std::function<Attempt(const Job&)> prepare) {
  add({case_name, side, variant, "", {}, {}, std::move(prepare)});
}

const std::vector<Contender>& contenders() { return registry(); }

int run_suite(int argc, char** argv, Machine& machine, std::vector<Case> cases, RateUnit unit) {
  bool list_settings = false;
  std::string json;
  const auto is_own_option = [&](std::string_view word) {
    if (word == "--settings") return list_settings = true;
    if (word.rfind("--json=", 0) != 0) return false;
    json = word.substr(word.find('=') + 1);
    return true;
  };
  argc = static_cast<int>(std::remove_if(argv + 1, argv + argc, is_own_option) - argv);
  benchmark::Initialize(&argc, argv, print_help);
  char** const files =
      std::stable_partition(argv + 1, argv + argc, [](const char* word) { return word[0] == '-'; });
  if (benchmark::ReportUnrecognizedArguments(static_cast<int>(files - argv), argv)) return 2;
  try {
    append_sweep_cases(cases);
    append_md_cases(cases);
    append_particle_cases(cases);
    append_shortcut_cases(cases);
    append_sum_cases(cases);
    append_sparse_cases(cases, {files, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
  benchmark::AddCustomContext("machine", machine.description());

  Tournament tournament{machine, cases, unit};
  if (!register_benchmarks(tournament, cases)) return 2;
  SilentReporter reporter;
  const bool selected = benchmark::RunSpecifiedBenchmarks(&reporter) > 0;
  benchmark::Shutdown();
  if (!selected) return 2;

  if (!tournament.results.empty()) {
    if (list_settings) print_settings(tournament.results);
    const double copy_rate = tournament.copy_rate;
    std::printf(
        "%s\n%d items unless a case has its own number; rates in %s; a plain copy runs at %.1f"
        " (\"copy\": our share of its bytes per second)\n",
        machine.description().c_str(), machine.items(), unit.name, copy_rate);
    const Report report{machine.description(), unit.name, copy_rate,
                        compare(cases, tournament.results)};
    print_comparisons(report);
    print_resources(cases, tournament.results);
    if (!json.empty() && !write_json(report, json)) {
      std::fprintf(stderr, "%s: cannot write the file\n", json.c_str());
      return 1;
    }
  }
  if (tournament.failures > 0) {
    std::printf("FAILED: %d contenders%s\n", tournament.failures,
                tournament.lost ? "; the rest did not run" : "");
  }
  std::fflush(stdout);
  return tournament.failures > 0 ? 1 : 0;
}

}  // namespace perf
