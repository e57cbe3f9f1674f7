#include "harness/case_runner.hpp"

#include <algorithm>

namespace perf {
namespace {

// As many rows as fit.
std::vector<int> ragged_offsets(int items) {
  constexpr Word lengths = longest_ragged_row - shortest_ragged_row + 1;
  std::vector<int> offsets{0};
  while (offsets.back() + longest_ragged_row <= items) {
    const Word extra = scramble(static_cast<Word>(offsets.size())) % lengths;
    offsets.push_back(offsets.back() + shortest_ragged_row + static_cast<int>(extra));
  }
  return offsets;
}

int segment_length(Segments segments, Word random) {
  if (segments == Segments::all_27) return 27;
  if (segments == Segments::from_1_to_32) return static_cast<int>(1 + random % 32);
  if (segments == Segments::from_60_to_99) return static_cast<int>(60 + random % 40);
  if (segments == Segments::from_1_to_2048) return static_cast<int>(1 + random % 2048);
  const double share = (random + 1.0) / 0x1p32;
  return static_cast<int>(std::min(4 / share, 1e6));
}

// The last segment is cut short.
std::vector<int> segment_offsets(Segments segments, int items) {
  std::vector<int> offsets{0};
  while (offsets.back() < items) {
    const int length = segment_length(segments, scramble(static_cast<Word>(offsets.size())));
    offsets.push_back(std::min(offsets.back() + length, items));
  }
  return offsets;
}

}  // namespace

CaseRunner::CaseRunner(Machine& machine, const std::vector<Case>& cases) : machine_(machine) {
  std::size_t words = machine.items();
  for (const Case& job_case : cases) words = std::max(words, buffer_words(job_case));
  job_.original = input_ = machine.allocate(words);
  job_.out = machine.allocate(words);
  job_.work = machine.allocate(words);
}

double CaseRunner::rate(const Case& job_case, const Contender& contender) {
  machine_.admit(job_case);
  if (case_ != &job_case) enter(job_case);
  const Attempt attempt = prepare(contender);
  check(contender, attempt);
  const auto before = [&] {
    restore();
    if (attempt.reset) attempt.reset();
  };
  const double seconds = median_seconds(before, attempt.run, job_case.clock, job_case.runs);
  if (contender.prepare && output_hash(attempt) != reference_hash_) {
    throw std::runtime_error("the output changed when the call was repeated");
  }
  return job_.items / seconds;
}

double CaseRunner::copy_rate() {
  const auto copy = [&] { machine_.copy(input_, job_.out, machine_.items()); };
  return machine_.items() / median_seconds([] {}, copy, Clock::work, Case{}.runs);
}

void CaseRunner::enter(const Case& job_case) {
  case_ = &job_case;
  const Rows rows = rows_of(job_case);
  job_.in = job_case.restore == Restore::output ? job_.out : input_;
  job_.items = items(job_case);
  job_.offsets = rows.offsets;
  job_.row_length = rows.longest;
  job_.rows = rows.count;
  job_.rounds = job_case.rounds;
  machine_.generate(job_case.input, job_.items, input_, buffer_words(job_case));
  reset_output();
  untouched_hash_ = machine_.hash(job_.out, buffer_words(job_case));

  reference_ = second_ = nullptr;
  const Contender* first_peer = nullptr;
  for (const Contender& contender : contenders()) {
    if (contender.case_name != job_case.name) continue;
    if (!first_peer && contender.side != "teamprim") {
      first_peer = &contender;
    } else if (!second_) {
      second_ = &contender;
    }
  }
  if (!first_peer || !second_) return;
  reference_hash_ = output_hash(prepare(*first_peer));
  reference_ = first_peer;
}

CaseRunner::Rows CaseRunner::rows_of(const Case& job_case) {
  const int count = items(job_case);
  const bool segmented = job_case.segments != Segments::none;
  if (!segmented && job_case.row_length != ragged_rows)
    return {nullptr, count / job_case.row_length, job_case.row_length};
  Rows& rows = uploaded_rows_[{job_case.segments, count}];
  if (rows.offsets) return rows;
  const std::vector<int> offsets =
      segmented ? segment_offsets(job_case.segments, count) : ragged_offsets(count);
  rows = {machine_.upload(offsets), static_cast<int>(offsets.size()) - 1, 0};
  for (int row = 0; row < rows.count; ++row)
    rows.longest = std::max(rows.longest, offsets[row + 1] - offsets[row]);
  return rows;
}

Attempt CaseRunner::prepare(const Contender& contender) const {
  if (contender.prepare) return contender.prepare(job_);
  return {[this, &contender] { contender.run(job_); }};
}

void CaseRunner::check(const Contender& contender, const Attempt& attempt) {
  if (!reference_) throw std::runtime_error("there is no peer to compare the output with");
  const bool sorted_already = case_->restore == Restore::output &&
                              (case_->input == Input::rising || case_->input == Input::one_cell);
  if (reference_hash_ == untouched_hash_ && !sorted_already)
    throw std::runtime_error(reference_->label() + " wrote nothing");
  const bool is_reference = &contender == reference_;
  if ((is_reference ? output_hash(prepare(*second_)) : output_hash(attempt)) != reference_hash_) {
    throw std::runtime_error("the output differs from that of " +
                             (is_reference ? second_ : reference_)->label());
  }
}

void CaseRunner::reset_output() {
  machine_.poison(job_.out, buffer_words(*case_));
  restore();
}

void CaseRunner::restore() {
  const std::size_t item_words = static_cast<std::size_t>(job_.items) * case_->item_words;
  if (case_->restore == Restore::output) machine_.copy(input_, job_.out, item_words);
  if (case_->restore == Restore::work) machine_.copy(input_, job_.work, buffer_words(*case_));
}

std::uint64_t CaseRunner::output_hash(const Attempt& attempt) {
  reset_output();
  if (attempt.reset) attempt.reset();
  attempt.run();
  if (attempt.collect) attempt.collect();
  return machine_.hash(job_.out, buffer_words(*case_));
}

double CaseRunner::median_seconds(const std::function<void()>& before,
                                  const std::function<void()>& call, Clock clock, int runs) {
  const auto once = [&] {
    before();
    return machine_.seconds(call, clock);
  };
  for (double spent = once(); spent < machine_.warm_up_seconds();) spent += once();
  std::vector<double> times(runs);
  std::generate(times.begin(), times.end(), once);
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

std::size_t CaseRunner::buffer_words(const Case& job_case) const {
  return static_cast<std::size_t>(items(job_case)) * std::max(2, job_case.item_words);
}

}  // namespace perf
