// The tables printed after a run, and the same as JSON.

#pragma once

#include "harness/suite.hpp"

namespace perf {

struct Result {
  const Contender* contender;
  double rate;
  Resources resources;
};

// One comparison of a case. A side that has no result is null.
struct Row {
  const Case* job_case;
  const Comparison* comparison;
  const Result* ours;
  const Result* peer;

  double ratio() const { return ours && peer ? ours->rate / peer->rate : 0; }
};

// The rates, the copy's too, are in the unit to print.
struct Report {
  std::string machine;
  std::string unit;
  double copy_rate;
  std::vector<Row> rows;
};

std::vector<Row> compare(const std::vector<Case>& cases, const std::vector<Result>& results);

// For scripts/report.py. Returns whether the file was written.
bool write_json(const Report& report, const std::string& file);

void print_comparisons(const Report& report);
void print_resources(const std::vector<Case>& cases, const std::vector<Result>& results);
void print_settings(const std::vector<Result>& results);

}  // namespace perf
