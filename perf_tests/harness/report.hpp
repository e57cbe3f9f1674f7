// The tables printed after a run.

#pragma once

#include "harness/suite.hpp"

namespace perf {

struct Result {
  const Contender* contender;
  double rate;
  Resources resources;
};

// The rates, the copy's too, are in the unit to print.
void print_comparisons(const std::vector<Case>& cases, const std::vector<Result>& results, double copy_rate);
void print_resources(const std::vector<Case>& cases, const std::vector<Result>& results);
void print_settings(const std::vector<Result>& results);

}  // namespace perf
