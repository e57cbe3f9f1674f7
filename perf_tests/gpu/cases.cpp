// The GPU's cases and their targets. Tiles and rows have 2048 items unless a name or comment says
// otherwise.

#include "gpu/cases.hpp"

namespace perf {
namespace {

constexpr double level = 0.98;
constexpr int many_rounds = 32;
constexpr int shuffle_items = 256;

Comparison vendor(double target = level, const std::string& variant = "") {
  return {"teamprim/", vendor_peer + variant, target};
}

Comparison kokkos(double target = 0, const std::string& variant = "team") {
  return {"teamprim/", "Kokkos/" + variant, target};
}

Comparison same_access(const std::string& access) {
  return {"teamprim/" + access + ":", vendor_peer + access + ":", level};
}

}  // namespace

std::vector<Case> gpu_cases() {
  return {
      {"tile/load_store",
       {vendor(), same_access("direct"), same_access("striped"), same_access("vectorize"),
        same_access("transpose"), same_access("warp_transpose"), same_access("timesliced"),
        kokkos()}},
      {"tile/scan", {vendor(), kokkos()}},
      // Each round scans the result of the last.
      {"tile/scan_x32",
       {vendor(), kokkos()},
       Input::distinct,
       1,
       Restore::nothing,
       tile_items,
       many_rounds},
      {"tile/reduce", {vendor(), kokkos()}},
      // Between rounds every item is combined with the last sum by exclusive or, so every thread
      // needs that sum.
      {"tile/reduce_x32",
       {vendor(), kokkos()},
       Input::distinct,
       1,
       Restore::nothing,
       tile_items,
       many_rounds},
      // CUB has no such primitive: its side is a scan of flags and a scatter.
      {"tile/keep_if", {kokkos(4), vendor(0)}},
      {"tile/sort_u32", {vendor(1.45), kokkos()}},
      {"tile/sort_pairs", {vendor(1.1), kokkos()}, Input::distinct, 2},
      // Here stability shows, so Kokkos's sort cannot take part.
      {"tile/sort_pairs_ties", {vendor(1.1)}, Input::ties, 2},
      {"tile/sort_u64", {vendor(1.1), kokkos()}, Input::distinct, 2},
      {"tile/sort_u64_highs", {vendor(0)}, Input::few_highs, 2},
      {"tile/sort_float", {vendor(1.1), kokkos()}, Input::floats},
      {"tile/sort_comparator", {vendor(), kokkos()}},

      // Striped to blocked and back; the second also goes to warp-striped and back in between.
      {"tile/exchange", {vendor()}},
      {"tile/exchange_warp", {vendor()}},
      {"tile/scatter", {vendor()}, Input::ranks},
      {"tile/difference_left", {vendor(), kokkos()}},
      {"tile/difference_right", {vendor()}},
      {"tile/head_flags", {vendor()}, Input::three_values},
      {"tile/tail_flags", {vendor()}, Input::three_values},
      {"tile/shift_right", {vendor()}},
      {"tile/shift_left", {vendor()}},
      // CUB moves by any distance only with one item for each thread.
      {"tile/shift_256", {vendor()}, Input::distinct, 1, Restore::nothing, shuffle_items},
      {"tile/rotate_256", {vendor()}, Input::distinct, 1, Restore::nothing, shuffle_items},
      {"tile/radix_rank4", {vendor(level, "counters"), vendor(level, "match")}},
      {"tile/radix_rank8", {vendor(level, "counters"), vendor(level, "match")}},
      {"tile/histogram", {vendor()}},
      {"tile/run_length_decode", {vendor()}, Input::run_lengths},
      {"tile/top32",
       {{"teamprim/top_k", "teamprim/full_sort", 2}, {"teamprim/top_k", vendor_peer}}},

      // Kokkos's "lanes" settings give each thread a row of its own, which is another kernel than
      // the team's.
      {"team/scan", {kokkos(3), kokkos(0, "lanes")}},
      {"team/reduce", {kokkos(1.3), kokkos(0, "lanes")}},
      {"team/copy_if", {kokkos(4)}},
      {"team/sort", {kokkos(3.5)}, Input::distinct, 1, Restore::output},
      {"team/top32",
       {{"teamprim/top_k", "teamprim/full_sort", 2}},
       Input::positions,
       1,
       Restore::work},
      {"lanes/sort_128",
       {kokkos(5), vendor(1.5), kokkos(0, "lanes")},
       Input::distinct,
       1,
       Restore::output,
       128},
      {"rows/pairs_60_to_99",
       {{"teamprim/lanes", "Kokkos/team", 3},
        {"teamprim/team", "Kokkos/team"},
        {"teamprim/lanes", "Kokkos/lanes"}},
       Input::distinct,
       2,
       Restore::output,
       ragged_rows},
  };
}

}  // namespace perf
