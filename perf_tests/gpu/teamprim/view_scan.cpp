#include <teamprim/view/scan.hpp>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Item>
void scan(const Workspace& workspace, const Job& job) {
  const Arrays<Exec, Item> data(job);
  tp::inclusive_scan(workspace, data.in, data.out);
}

const Registration registration([] {
  add_view("view/scan", scan<Word>);
  add_view("view/scan_float", scan<float>);
});

}  // namespace
}  // namespace perf::PERF_FILE
