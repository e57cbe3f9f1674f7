// The grid: every call crossed with item types, lengths, distributions and forms of input. A job is
// one point of it, and a seed draws a sample of the jobs.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace perf::grid {

enum class Data { uniform, sorted, reversed, nearly_sorted, equal, few_distinct, heavy_tailed };

// A misaligned View starts one item late. `custom` is a plain View under an operator or order that
// no library recognises.
enum class Form { view, misaligned, strided, lazy, custom };

// What a call's one further number means.
enum class Size { none, segment, row, bins, k };

class Contest;
using SetUp = void (*)(Contest&);

// The axes that a call has.
struct Axes {
  bool data = false;
  bool result = false;
  Size size = Size::none;
  // The code takes another path above each of these lengths, or sizes.
  std::vector<std::int64_t> length_thresholds = {};
  std::vector<std::int64_t> size_thresholds = {};
};

// A call on one item type.
struct Call {
  std::string name;
  std::string item;
  int item_bytes;
  Axes axes;
  std::vector<std::pair<Form, SetUp>> forms;
};

std::vector<Call>& registered_calls();

struct Job {
  const Call* call;
  SetUp set_up;
  Form form;
  Data data;
  int length;
  int size;     // the mean length of a segment or row, the bins, or k
  bool skewed;  // segments or rows follow a power law
  bool into;
  std::uint64_t seed;

  std::string description() const;
};

struct Limits {
  int length;
  std::int64_t bytes;  // of one input
};

// The same seed gives the same jobs for a call, whichever other calls take part.
std::vector<Job> draw_jobs(const std::string& call, std::uint64_t seed, int count, Limits limits);

}  // namespace perf::grid
