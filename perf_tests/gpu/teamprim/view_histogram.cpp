#include <teamprim/view/histogram.hpp>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Sample>
void add_histogram(const std::string& case_name, int bins) {
  add_view(case_name, [bins](const Workspace& workspace, const Job& job) {
    tp::histogram(workspace, array_of<Exec>(reinterpret_cast<const Sample*>(job.in), job.items),
                  array_of<Exec>(job.out, bins), tp::EvenBins<Sample>(0, sample_range));
  });
}

const Registration registration([] {
  for (const int bins : bin_counts) {
    add_histogram<int>("view/histogram_" + std::to_string(bins), bins);
    add_histogram<float>("view/histogram_" + std::to_string(bins) + "_float", bins);
  }
});

}  // namespace
}  // namespace perf::PERF_FILE
