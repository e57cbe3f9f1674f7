#include <teamprim/view/reduce.hpp>
#include <teamprim/view/scan.hpp>
#include <teamprim/view/select.hpp>
#include <teamprim/view/sort.hpp>

#include "harness/space.hpp"
#include "sweep/sweep.hpp"

namespace perf::PERF_FILE {
namespace {

namespace tp = teamprim;
using Workspace = tp::Workspace<Exec>;

template <class T>
void add_ours(SweepCall call, void (*run)(const Workspace&, const Job&)) {
  add_sweep(call, sizeof(T), "teamprim", "workspace", [run](const Job& job) {
    return Attempt{[run, job, workspace = Workspace()] { run(workspace, job); }};
  });
}

template <class T>
void add_calls() {
  static const auto in = [](const Job& job) { return array_of<Exec>(input_of<T>(job), job.items); };
  static const auto out = [](const Job& job) {
    return array_of<Exec>(output_of<T>(job), job.items);
  };
  add_ours<T>(SweepCall::scan,
              [](const Workspace& s, const Job& job) { tp::inclusive_scan(s, in(job), out(job)); });
  add_ours<T>(SweepCall::reduce, [](const Workspace& s, const Job& job) {
    tp::reduce(s, in(job), T{}, tp::Sum{}, tp::into(scalar_at<Exec>(output_of<T>(job))));
  });
  add_ours<T>(SweepCall::copy_if, [](const Workspace& s, const Job& job) {
    const auto before_count = array_of<Exec>(output_of<T>(job), job.items - 1);
    tp::copy_if(s, in(job), before_count, LowBitSet{}, tp::into(scalar_at<Exec>(count_of<T>(job))));
  });
  add_ours<T>(SweepCall::sort, [](const Workspace& s, const Job& job) {
    if constexpr (std::is_same_v<T, Wide>) {
      const Pairs<std::uint64_t, std::uint64_t> pairs(job.out, job.items);
      tp::sort_by_key(s, array_of<Exec>(pairs.keys, job.items),
                      array_of<Exec>(pairs.values, job.items));
    } else {
      tp::sort(s, out(job));
    }
  });
}

const Registration registration([] {
  add_calls<Word>();
  add_calls<std::uint64_t>();
  add_calls<Wide>();
});

}  // namespace
}  // namespace perf::PERF_FILE
