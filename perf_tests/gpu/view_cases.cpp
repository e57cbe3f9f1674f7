// The GPU's whole-View cases and their targets. Keys and values have 32 bits unless a name says
// otherwise.

#include "gpu/cases.hpp"

namespace perf {
namespace {

constexpr double level = 0.98;

Comparison vendor(double target) { return {"teamprim/", vendor_peer, target}; }

// A call this short is bound by its launches, so they count, and it varies more from run to run.
Case with_few_items(Case one, int items) {
  one.items = items;
  one.clock = Clock::wall;
  one.runs = 51;
  return one;
}

Case with_segments(Case one, Segments segments) {
  one.segments = segments;
  return one;
}

void append_sorts(std::vector<Case>& cases, const std::string& name, int item_words) {
  const auto sort = [&](const char* size, double target) {
    return Case{name + size, {vendor(target)}, Input::distinct, item_words, Restore::output};
  };
  cases.push_back(sort("", 0.95));
  cases.push_back(with_few_items(sort("_1M", 1), 1 << 20));
  cases.push_back(with_few_items(sort("_32K", 1.3), 1 << 15));
}

void append_segmented(std::vector<Case>& cases, const std::string& lengths, Segments segments,
                      double sort_target, double reduce_target) {
  for (const Case& one : {
           Case{"view/segmented_sort_" + lengths,
                {vendor(sort_target)},
                Input::distinct,
                1,
                Restore::output},
           Case{"view/segmented_pairs_" + lengths,
                {vendor(sort_target)},
                Input::distinct,
                2,
                Restore::output},
           Case{"view/segmented_reduce_" + lengths, {vendor(reduce_target)}},
       }) {
    cases.push_back(with_segments(one, segments));
  }
}

}  // namespace

std::vector<Case> gpu_view_cases() {
  std::vector<Case> cases{
      {"view/scan", {vendor(level)}},
      {"view/scan_float", {vendor(0.95)}, Input::whole_floats},
      {"view/reduce", {vendor(level)}},
      {"view/copy_if", {vendor(level)}},
      // The first array of the input holds the flags, of which two thirds are set.
      {"view/copy_flagged", {vendor(level)}, Input::three_values, 2},
      // Runs are 1.5 items long on average, and long ones 256.
      {"view/unique", {vendor(level)}, Input::three_values},
      {"view/unique_long", {vendor(level)}, Input::long_runs},
      {"view/run_length", {vendor(level)}, Input::three_values},
      {"view/run_length_long", {vendor(level)}, Input::long_runs},
      {"view/reduce_by_key", {vendor(level)}, Input::three_values, 2},
      {"view/reduce_by_key_long", {vendor(level)}, Input::long_runs, 2},
      // CUB finds an integer's bin by a division and a float's by a multiplication.
      {"view/histogram_256", {vendor(level)}, Input::samples},
      {"view/histogram_256_float", {vendor(level)}, Input::float_samples},
      {"view/histogram_4096", {vendor(2)}, Input::samples},
      {"view/histogram_4096_float", {vendor(2)}, Input::float_samples},
      // The output is the permutation, followed by the offsets.
      {"view/bin", {{"teamprim/", "Kokkos/", 5}}, Input::cells},
      {"view/bin_one_cell", {{"teamprim/", "teamprim/", 1, "view/bin"}}, Input::one_cell},
      // The first array of the input is also the permutation. The rate counts rows.
      with_few_items({"view/permute",
                      {{"teamprim/", "Kokkos/", 3}},
                      Input::permutation,
                      permuted_arrays,
                      Restore::output},
                     1 << 20),
  };
  append_sorts(cases, "view/sort_u32", 1);
  append_sorts(cases, "view/sort_u64", 2);
  append_sorts(cases, "view/pairs_u32", 2);
  append_sorts(cases, "view/pairs_u64", 3);
  append_segmented(cases, "1_to_32", Segments::from_1_to_32, 2, 20);
  append_segmented(cases, "60_to_99", Segments::from_60_to_99, 1.3, 6);
  append_segmented(cases, "1_to_2048", Segments::from_1_to_2048, 4, level);
  append_segmented(cases, "power_law", Segments::power_law, 2, 6);
  return cases;
}

}  // namespace perf
