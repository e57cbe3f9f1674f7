// Sets up each case's buffers, compares outputs and times contenders.

#pragma once

#include "harness/machine.hpp"

namespace perf {

class Referee {
 public:
  explicit Referee(Machine& machine);

  // Items per second. Throws, before any timing, if the contender's output is wrong.
  double rate(const Case& job_case, const Contender& contender);

  // 32-bit items per second.
  double copy_rate();

 private:
  void enter(const Case& job_case);
  void check(const Contender& contender);
  void reset_output();
  void restore();
  std::uint64_t output_hash(const Contender& contender);
  double median_seconds(const std::function<void()>& prepare, const std::function<void()>& call);
  std::size_t words(int per_item) const { return static_cast<std::size_t>(machine_.items()) * per_item; }

  Machine& machine_;
  Word* input_;
  Job job_{};
  const int* ragged_offsets_ = nullptr;
  int ragged_count_ = 0;

  const Case* case_ = nullptr;
  const Contender* reference_ = nullptr;
  const Contender* second_ = nullptr;
  std::uint64_t reference_hash_ = 0;
  std::uint64_t untouched_hash_ = 0;
};

}  // namespace perf
