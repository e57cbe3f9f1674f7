#include "gpu/teamprim/sort_keys.hpp"

namespace perf::PERF_FILE {
namespace {

const Registration registration([] {
  add_tiles<SortKeys<Word>>("tile/sort_u32");
  add_tiles<SortKeys<float>>("tile/sort_float");
});

}  // namespace
}  // namespace perf::PERF_FILE
