// The endings of the names of whole-View cases that differ only in their input.

#pragma once

namespace perf {

inline constexpr const char* sort_sizes[] = {"", "_1M", "_32K"};
inline constexpr const char* run_kinds[] = {"", "_long"};
inline constexpr const char* segment_lengths[] = {"1_to_32", "60_to_99", "1_to_2048", "power_law"};
inline constexpr int bin_counts[] = {256, 4096};

}  // namespace perf
