#include "harness/referee.hpp"

#include <algorithm>
#include <array>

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

}  // namespace

Referee::Referee(Machine& machine) : machine_(machine), input_(machine.allocate(words(2))) {
  job_.out = machine.allocate(words(2));
  job_.work = machine.allocate(words(2));
  job_.items = machine.items();
  const std::vector<int> offsets = ragged_offsets(job_.items);
  ragged_offsets_ = machine.upload(offsets);
  ragged_count_ = static_cast<int>(offsets.size()) - 1;
}

double Referee::rate(const Case& job_case, const Contender& contender) {
  if (case_ != &job_case) enter(job_case);
  check(contender);
  return job_.items / median_seconds([&] { restore(); }, [&] { contender.run(job_); });
}

double Referee::copy_rate() {
  return job_.items / median_seconds([] {}, [&] { machine_.copy(input_, job_.out, words(1)); });
}

void Referee::enter(const Case& job_case) {
  case_ = &job_case;
  const bool ragged = job_case.row_length == ragged_rows;
  job_.in = job_case.restore == Restore::output ? job_.out : input_;
  job_.offsets = ragged ? ragged_offsets_ : nullptr;
  job_.row_length = ragged ? longest_ragged_row : job_case.row_length;
  job_.rows = ragged ? ragged_count_ : job_.items / job_case.row_length;
  job_.rounds = job_case.rounds;
  machine_.generate(job_case.input, input_);
  reset_output();
  untouched_hash_ = machine_.hash(job_.out, words(2));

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
  reference_hash_ = output_hash(*first_peer);
  reference_ = first_peer;
}

void Referee::check(const Contender& contender) {
  if (!reference_) throw std::runtime_error("there is no peer to compare the output with");
  if (reference_hash_ == untouched_hash_) throw std::runtime_error(reference_->label() + " wrote nothing");
  const bool is_reference = &contender == reference_;
  if (output_hash(is_reference ? *second_ : contender) != reference_hash_) {
    throw std::runtime_error("the output differs from that of " + (is_reference ? second_ : reference_)->label());
  }
}

void Referee::reset_output() {
  machine_.poison(job_.out, words(2));
  restore();
}

void Referee::restore() {
  if (case_->restore == Restore::output) machine_.copy(input_, job_.out, words(case_->item_words));
  if (case_->restore == Restore::work) machine_.copy(input_, job_.work, words(2));
}

std::uint64_t Referee::output_hash(const Contender& contender) {
  reset_output();
  contender.run(job_);
  return machine_.hash(job_.out, words(2));
}

double Referee::median_seconds(const std::function<void()>& prepare, const std::function<void()>& call) {
  const auto once = [&] {
    prepare();
    return machine_.seconds(call);
  };
  for (double spent = once(); spent < machine_.warm_up_seconds();) spent += once();
  std::array<double, 7> times{};
  std::generate(times.begin(), times.end(), once);
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace perf
