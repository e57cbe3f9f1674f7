#include "grid/report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

namespace perf::grid {
namespace {

struct Summary {
  int jobs = 0;
  int short_jobs = 0;
  std::vector<double> ratios;  // of the jobs that are not at the limit
  double most_bytes = 0;       // of workspace, for each byte of input
};

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

double mebibytes(std::size_t bytes) { return static_cast<double>(bytes) / (1 << 20); }

}  // namespace

void print_report(std::vector<Result> results, int worst) {
  std::stable_sort(results.begin(), results.end(), [](const Result& a, const Result& b) {
    return std::make_pair(!a.falls_short(), a.ratio()) <
           std::make_pair(!b.falls_short(), b.ratio());
  });
  std::printf("%s\n\n ratio   ours, us   peer, us  ours, MiB  peer, MiB  job (* falls short)\n",
              describe_machine().c_str());
  std::map<std::string, Summary> calls;
  for (const Result& result : results) {
    const auto& [ours, peer, copy_share] = result.outcome;
    if (worst-- > 0 || result.falls_short()) {
      std::printf("%6.3f %10.1f %10.1f %10.2f %10.2f %c%s %s; %s\n", result.ratio(),
                  1e6 * ours.seconds, 1e6 * peer.seconds, mebibytes(ours.temporary_bytes),
                  mebibytes(peer.temporary_bytes), result.falls_short() ? '*' : ' ',
                  result.job.call->name.c_str(), result.job.description().c_str(),
                  peer.name.c_str());
    }
    Summary& call = calls[result.job.call->name];
    ++call.jobs;
    call.short_jobs += result.falls_short() ? 1 : 0;
    if (!result.at_limit()) call.ratios.push_back(result.ratio());
    call.most_bytes =
        std::max(call.most_bytes, static_cast<double>(ours.temporary_bytes) / result.job.length /
                                      result.job.call->item_bytes);
  }

  std::printf("\n%-32s jobs  short  worst   mean   best  workspace / input\n", "call");
  std::vector<double> means;
  int short_jobs = 0;
  for (const auto& [name, call] : calls) {
    short_jobs += call.short_jobs;
    if (call.ratios.empty()) {
      std::printf("%-32s %4d  all at the limit\n", name.c_str(), call.jobs);
      continue;
    }
    const auto [least, most] = std::minmax_element(call.ratios.begin(), call.ratios.end());
    means.push_back(geometric_mean(call.ratios));
    std::printf("%-32s %4d %6d %6.2f %6.2f %6.2f %10.2f\n", name.c_str(), call.jobs,
                call.short_jobs, *least, means.back(), *most, call.most_bytes);
  }
  std::printf("\n%zu jobs, of which %d fall short. The geometric mean over %zu calls is %.2f.\n",
              results.size(), short_jobs, means.size(), geometric_mean(means));
}

bool write_json(const std::vector<Result>& results, std::uint64_t seed, const std::string& file) {
  nlohmann::json jobs = nlohmann::json::array();
  for (const Result& result : results) {
    const auto& [ours, peer, copy_share] = result.outcome;
    jobs.push_back({{"call", result.job.call->name},
                    {"job", result.job.description()},
                    {"seconds", ours.seconds},
                    {"workspace_bytes", ours.temporary_bytes},
                    {"peer", peer.name},
                    {"peer_seconds", peer.seconds},
                    {"peer_bytes", peer.temporary_bytes},
                    {"at_limit", result.at_limit()},
                    {"falls_short", result.falls_short()}});
  }
  std::ofstream out(file);
  out << nlohmann::json{{"machine", describe_machine()}, {"seed", seed}, {"jobs", jobs}}.dump(1)
      << '\n';
  out.close();
  return !out.fail();
}

}  // namespace perf::grid
