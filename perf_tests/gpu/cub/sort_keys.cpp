#include "gpu/cub/sort.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Key>
void add_sorts(const char* case_name) {
  add_radix_sorts<Key>(case_name);
  add_merge_sorts<Key>(case_name);
}

const Registration registration([] {
  add_sorts<Word>("tile/sort_u32");
  add_sorts<float>("tile/sort_float");
  add_sorts<std::uint64_t>("tile/sort_u64");
  add_sorts<std::uint64_t>("tile/sort_u64_highs");
  add_merge_sorts<Word>("tile/sort_comparator");
});

}  // namespace
}  // namespace perf::PERF_FILE
