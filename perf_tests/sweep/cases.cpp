#include "harness/applications.hpp"
#include "harness/space.hpp"
#include "sweep/sweep.hpp"

namespace perf {
namespace {

struct Entrant {
  SweepCall call;
  int item_bytes;
  std::string side;
  std::string variant;
  Prepare prepare;
  int most_items;
};

std::vector<Entrant>& entrants() {
  static std::vector<Entrant> all;
  return all;
}

// Every other power of two. Between them lies an odd size, where tuning for round ones would show
// as a cliff.
std::vector<int> sizes() {
  std::vector<int> all{1 << 10};
  while (all.back() < (on_gpu ? 1 << 28 : 1 << 20))
    all.insert(all.end(), {2 * all.back() + 1, 4 * all.back()});
  return all;
}

void append(std::vector<Case>& cases, SweepCall call, int bytes, const std::string& name,
            Input input) {
  for (const int items : sizes()) {
    Case one{"sweep/" + name + "/" + std::to_string(items),
             {{"teamprim/", on_gpu ? vendor_peer : "std/"}},
             input,
             bytes / 4};
    one.restore = call == SweepCall::sort ? Restore::output : Restore::nothing;
    one.items = items;
    const bool few = items <= 1 << 20;
    one.clock = on_gpu && few ? Clock::wall : Clock::work;
    one.runs = on_gpu && few ? 21 : 3;
    cases.push_back(one);
    for (const Entrant& entrant : entrants()) {
      if (entrant.call != call || entrant.item_bytes != bytes || items > entrant.most_items)
        continue;
      add_prepared(one.name, entrant.side, entrant.variant, entrant.prepare);
    }
  }
}

}  // namespace

void add_sweep(SweepCall call, int item_bytes, const std::string& side, const std::string& variant,
               const Prepare& prepare, int most_items) {
  entrants().push_back({call, item_bytes, side, variant, prepare, most_items});
}

void append_sweep_cases(std::vector<Case>& cases) {
  for (const int bytes : {4, 8, 16}) {
    const std::string width = std::to_string(bytes) + "B";
    append(cases, SweepCall::scan, bytes, "scan_" + width, Input::distinct);
    append(cases, SweepCall::reduce, bytes, "reduce_" + width, Input::distinct);
    append(cases, SweepCall::copy_if, bytes, "copy_if_" + width, Input::distinct);
    append(cases, SweepCall::sort, bytes, "sort_" + width + "_random", Input::distinct);
    append(cases, SweepCall::sort, bytes, "sort_" + width + "_sorted", Input::rising);
    append(cases, SweepCall::sort, bytes, "sort_" + width + "_few", Input::three_values);
    append(cases, SweepCall::sort, bytes, "sort_" + width + "_constant", Input::one_cell);
  }
  // The GPU's hybrid sort of 64-bit keys takes its buckets from the data.
  if (!on_gpu) return;
  append(cases, SweepCall::sort, 16, "sort_16B_reversed", Input::falling);
  append(cases, SweepCall::sort, 16, "sort_16B_nearly_sorted", Input::nearly_rising);
  append(cases, SweepCall::sort, 16, "sort_16B_heavy_tailed", Input::heavy_tailed);
}

}  // namespace perf
