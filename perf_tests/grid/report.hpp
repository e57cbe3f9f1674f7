// The grid's results: the worst jobs first, then each call's geometric mean, and the mean of those.

#pragma once

#include "grid/contest.hpp"

namespace perf::grid {

struct Result {
  Job job;
  Outcome outcome;

  double ratio() const { return outcome.peer.seconds / outcome.ours.seconds; }
  // Such a job counts as met, and stays out of the means.
  bool at_limit() const { return outcome.copy_share >= 0.9; }
  // A GPU may not fall below 0.9 of its peer, nor the host below a half, by more than 2 µs.
  bool falls_short() const {
    return !at_limit() && ratio() < (on_gpu ? 0.9 : 0.5) &&
           outcome.ours.seconds - outcome.peer.seconds > 2e-6;
  }
};

void print_report(std::vector<Result> results, int worst);

// For scripts/report.py. Returns whether the file was written.
bool write_json(const std::vector<Result>& results, std::uint64_t seed, const std::string& file);

}  // namespace perf::grid
