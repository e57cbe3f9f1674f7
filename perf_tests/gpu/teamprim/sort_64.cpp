#include "gpu/teamprim/sort_keys.hpp"

namespace perf::PERF_FILE {
namespace {

const Registration registration([] {
  for (const char* name : {"tile/sort_u64", "tile/sort_u64_highs"})
    add_tiles<SortKeys<std::uint64_t>>(name);
});

}  // namespace
}  // namespace perf::PERF_FILE
