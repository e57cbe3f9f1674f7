// Sets up each case's buffers, compares outputs and times contenders.

#pragma once

#include <map>

#include "harness/machine.hpp"

namespace perf {

class CaseRunner {
 public:
  CaseRunner(Machine& machine, const std::vector<Case>& cases);

  int items(const Case& job_case) const {
    return job_case.items > 0 ? job_case.items : machine_.items();
  }

  // Items per second. Throws, before any timing, if the contender's output is wrong.
  double rate(const Case& job_case, const Contender& contender);

  // 32-bit items per second.
  double copy_rate();

 private:
  struct Rows {
    const int* offsets;
    int count;
    int longest;
  };

  void enter(const Case& job_case);
  Rows rows_of(const Case& job_case);
  Attempt prepare(const Contender& contender) const;
  void check(const Contender& contender, const Attempt& attempt);
  void reset_output();
  void restore();
  std::uint64_t output_hash(const Attempt& attempt);
  double median_seconds(const std::function<void()>& before, const std::function<void()>& call,
                        Clock clock, int runs);
  std::size_t buffer_words(const Case& job_case) const;

  Machine& machine_;
  Word* input_ = nullptr;
  Job job_{};
  std::map<std::pair<Segments, int>, Rows>
      uploaded_rows_;  // by their lengths and the number of items

  const Case* case_ = nullptr;
  const Contender* reference_ = nullptr;
  const Contender* second_ = nullptr;
  std::uint64_t reference_hash_ = 0;
  std::uint64_t untouched_hash_ = 0;
};

}  // namespace perf
