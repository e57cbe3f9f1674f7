// oneDPL's scan, reductions, selections and histogram.

#include "gpu/onedpl/calls.hpp"

namespace perf::PERF_FILE {
namespace {

namespace dpl = oneapi::dpl;

template <class T>
void scan(const Job& job) {
  dpl::inclusive_scan(on_gpu(), input_of<T>(job), input_of<T>(job) + job.items, output_of<T>(job));
}

template <class T>
T reduce(const Job& job) {
  return dpl::reduce(on_gpu(), input_of<T>(job), input_of<T>(job) + job.items, T{});
}

template <class T, class Predicate>
std::int64_t copy_if(const Job& job) {
  return dpl::copy_if(on_gpu(), input_of<T>(job), input_of<T>(job) + job.items, output_of<T>(job),
                      Predicate{}) -
         output_of<T>(job);
}

std::int64_t unique(const Job& job) {
  return dpl::unique_copy(on_gpu(), job.in, job.in + job.items, job.out) - job.out;
}

std::int64_t reduce_by_key(const Job& job) {
  const Word* const values = job.in + job.items;
  return dpl::reduce_by_segment(on_gpu(), job.in, values, values, job.out, job.out + job.items)
             .first -
         job.out;
}

template <class Sample, int Bins>
void histogram(const Job& job) {
  dpl::histogram(on_gpu(), input_of<Sample>(job), input_of<Sample>(job) + job.items, Bins,
                 Sample{0}, Sample{sample_range}, job.out);
}

template <class T>
void add_sweeps() {
  add_sweep(SweepCall::scan, sizeof(T), "oneDPL", "inclusive_scan", plain(scan<T>));
  add_sweep(SweepCall::reduce, sizeof(T), "oneDPL", "reduce", returning(reduce<T>, output_of<T>));
  add_sweep(SweepCall::copy_if, sizeof(T), "oneDPL", "copy_if",
            returning(copy_if<T, LowBitSet>, count_of<T>));
}

template <int Bins>
void add_histograms() {
  const std::string name = "view/histogram_" + std::to_string(Bins);
  add_prepared(name, "oneDPL", "histogram", plain(histogram<int, Bins>));
  add_prepared(name + "_float", "oneDPL", "histogram", plain(histogram<float, Bins>));
}

const Registration registration([] {
  add_prepared("view/scan", "oneDPL", "inclusive_scan", plain(scan<Word>));
  add_prepared("view/scan_float", "oneDPL", "inclusive_scan", plain(scan<float>));
  add_prepared("view/reduce", "oneDPL", "reduce", returning(reduce<Word>, output_of<Word>));
  add_prepared("view/copy_if", "oneDPL", "copy_if",
               returning(copy_if<Word, IsOdd>, &Job::out_count));
  for (const std::string runs : run_kinds) {
    add_prepared("view/unique" + runs, "oneDPL", "unique_copy", returning(unique, &Job::out_count));
    add_prepared("view/reduce_by_key" + runs, "oneDPL", "reduce_by_segment",
                 returning(reduce_by_key, &Job::out_count));
  }
  add_histograms<bin_counts[0]>();
  add_histograms<bin_counts[1]>();
  add_sweeps<Word>();
  add_sweeps<std::uint64_t>();
  add_sweeps<Wide>();
});

}  // namespace
}  // namespace perf::PERF_FILE
