// The benchmark harness: cases, and the contenders that compete in them.
//
// A case is one job with one right output. A contender does that job in one setting (a shape, an
// algorithm, a team size) and is the Google Benchmark <case>/<side>/<setting>. A comparison sets
// the fastest of our settings against the fastest of a peer's, as a ratio of rates from the same
// run.
//
// Method, for each contender:
//   1. The output buffer is poisoned, the contender runs once, and the whole buffer is hashed, each
//      word with its place. The hash must equal that of the case's first peer (for that peer, of
//      the next contender), even if the filter leaves the other out, and must differ from that of
//      the untouched buffer unless that is sorted already. Otherwise the contender is not timed and
//      the program exits with 1. A missed target does not change the exit status.
//   2. After a warm-up, the median of seven runs counts. What a call sorts in place is restored
//      before each run, outside the timing. Very short calls get more runs, and very long ones
//      fewer.
//   3. A contender that keeps memory between calls has its output checked once more, now that the
//      memory is used.
// On the GPU a run has 2^27 items and lies between two events. A short delay goes into the stream
// first, so that the host has finished launching when the first event passes; on SYCL, the host
// times the run between two fences. On the host a run has 2^22 items and takes one core, whose
// processor time is measured. A case may name another number of items, and may ask for Clock::wall.
//
// Beside Google Benchmark's options (--benchmark_filter, --benchmark_out), --settings lists every
// setting's rate and --json=FILE saves the comparisons.
// Any other argument is a Matrix Market file, which adds sparse cases.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/inputs.hpp"
#include "harness/job.hpp"

namespace perf {

// The start of the labels of the GPU vendor's own library.
inline const std::string vendor_peer = PERF_VENDOR_PEER "/";

// Where a fresh copy of the input is put before each run.
enum class Restore { nothing, output, work };

// With `wall`, a GPU starts idle and waits for each launch, and the host counts the time that
// passes.
enum class Clock { work, wall };

// The lengths of segments that together cover all items. The power law's are 4 to a million.
enum class Segments { none, all_27, from_1_to_32, from_60_to_99, from_1_to_2048, power_law };

// `ours` and `peer` are beginnings of "<side>/<setting>".
struct Comparison {
  std::string ours;
  std::string peer;
  double target = 0;           // the least ratio that is wanted; 0 for none
  std::string peer_case = {};  // if the peer's rate comes from another case
};

struct Case {
  std::string name;
  std::vector<Comparison> comparisons;
  Input input = Input::distinct;
  int item_words = 1;  // 2 for 64-bit keys and for pairs, 3 for both
  Restore restore = Restore::nothing;
  int row_length = tile_items;  // or ragged_rows
  int rounds = 1;
  int items = 0;                       // 0 for the machine's number
  Segments segments = Segments::none;  // these take the place of the rows
  Clock clock = Clock::work;
  int runs = 7;
};

struct Resources {
  int registers = 0;
  int local_bytes = 0;  // per thread: spills and stack
  int scratch_bytes = 0;
};

// A contender made ready for one job. It owns its temporary memory, and only `run` is timed.
struct Attempt {
  std::function<void()> run;
  std::function<void()> collect =
      {};                            // brings the result into the output buffer, in the case's form
  std::function<void()> reset = {};  // before each run, for a contender that keeps its own data
};

struct Contender {
  std::string case_name;
  std::string side;
  std::string variant;  // may be empty
  std::string shape;
  std::function<void(const Job&)> run;
  std::function<Resources()> resources = {};        // for tile kernels on the GPU
  std::function<Attempt(const Job&)> prepare = {};  // in place of `run`

  std::string setting() const {
    return variant + (variant.empty() || shape.empty() ? "" : ":") + shape;
  }
  std::string label() const { return side + "/" + setting(); }
};

void add(Contender contender);
void add_prepared(const std::string& case_name, const std::string& side, const std::string& variant,
                  std::function<Attempt(const Job&)> prepare);
const std::vector<Contender>& contenders();

// A file adds its contenders in the function that it gives to one of these, at namespace scope.
struct Registration {
  explicit Registration(void (*add_contenders)()) { add_contenders(); }
};

inline std::string shape_name(int first, int second) {
  return std::to_string(first) + "x" + std::to_string(second);
}

}  // namespace perf
