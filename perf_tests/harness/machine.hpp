// What the harness needs from a GPU or a host core, and the harness's entry point.

#pragma once

#include <stdexcept>

#include "harness/suite.hpp"

namespace perf {

// After this error nothing more can run.
struct MachineLost : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Machine {
 public:
  virtual ~Machine() = default;

  virtual std::string description() const = 0;
  virtual int items() const = 0;               // of a case that names no number
  virtual double warm_up_seconds() const = 0;  // at least one run warms up, however short this is

  // Throws if the case cannot be measured here.
  virtual void admit(const Case& /*job_case*/) const {}

  // The memory lives as long as the machine.
  virtual Word* allocate(std::size_t words) = 0;
  virtual const int* upload(const std::vector<int>& values) = 0;

  virtual void generate(Input input, int items, Word* to, std::size_t words) = 0;
  virtual void poison(Word* to, std::size_t words) = 0;
  virtual void copy(const Word* from, Word* to, std::size_t words) = 0;
  virtual std::uint64_t hash(const Word* from, std::size_t words) = 0;
  virtual double seconds(const std::function<void()>& call, Clock clock) = 0;
};

// The host's model, where the system tells it.
std::string describe_processor();

struct RateUnit {
  const char* name;
  double items_per_second;
};

// Checks and times the contenders that the command line selects, prints the tables, and returns the
// exit status.
int run_suite(int argc, char** argv, Machine& machine, std::vector<Case> cases, RateUnit unit);

}  // namespace perf
