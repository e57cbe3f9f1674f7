#include "gpu/teamprim/sort_keys.hpp"

namespace perf::PERF_FILE {
namespace {

const Registration registration([] {
  add_tiles<SortKeys<Word, UserLess>>("tile/sort_comparator");
});

}  // namespace
}  // namespace perf::PERF_FILE
