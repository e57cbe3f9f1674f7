// rocPRIM's scans, reductions, selections and histogram.

#include "gpu/rocprim/calls.hpp"

namespace perf::PERF_FILE {
namespace {

template <class T>
hipError_t scan(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::inclusive_scan(storage, bytes, input_of<T>(job), output_of<T>(job), job.items,
                                 rocprim::plus<T>(), stream());
}

template <class T>
hipError_t reduce(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::reduce(storage, bytes, input_of<T>(job), output_of<T>(job), T{}, job.items,
                         rocprim::plus<T>(), stream());
}

hipError_t segmented_reduce(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::segmented_reduce(storage, bytes, job.in, job.out, job.rows, job.offsets,
                                   job.offsets + 1, rocprim::plus<Word>(), Word{0}, stream());
}

hipError_t copy_odd(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::select(storage, bytes, job.in, job.out, job.out_count(), job.items, IsOdd{},
                         stream());
}

template <class T>
hipError_t copy_low_bit_set(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::select(storage, bytes, input_of<T>(job), output_of<T>(job), count_of<T>(job),
                         job.items, LowBitSet{}, stream());
}

hipError_t copy_flagged(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::select(storage, bytes, job.in + job.items, job.in, job.out, job.out_count(),
                         job.items, stream());
}

hipError_t unique(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::unique(storage, bytes, job.in, job.out, job.out_count(), job.items,
                         rocprim::equal_to<Word>(), stream());
}

hipError_t run_length(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::run_length_encode(storage, bytes, job.in, job.items, job.out, job.out_ints(),
                                    job.out_count(), stream());
}

hipError_t reduce_by_key(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::reduce_by_key(storage, bytes, job.in, job.in + job.items, job.items, job.out,
                                job.out + job.items, job.out_count(), rocprim::plus<Word>(),
                                rocprim::equal_to<Word>(), stream());
}

template <class Sample>
void add_histogram(const std::string& case_name, int bins) {
  add_device(
      case_name, "histogram_even", [bins](void* storage, std::size_t& bytes, const Job& job) {
        return rocprim::histogram_even(storage, bytes, input_of<Sample>(job), job.items, job.out,
                                       bins + 1, Sample{0}, Sample{sample_range}, stream());
      });
}

template <class T>
void add_sweeps() {
  add_sweep(SweepCall::scan, sizeof(T), "rocPRIM", "inclusive_scan", prepared(scan<T>));
  add_sweep(SweepCall::reduce, sizeof(T), "rocPRIM", "reduce", prepared(reduce<T>));
  add_sweep(SweepCall::copy_if, sizeof(T), "rocPRIM", "select", prepared(copy_low_bit_set<T>));
}

const Registration registration([] {
  add_device("view/scan", "inclusive_scan", scan<Word>);
  add_device("view/scan_float", "inclusive_scan", scan<float>);
  add_device("view/reduce", "reduce", reduce<Word>);
  add_device("view/copy_if", "select", copy_odd);
  add_device("view/copy_flagged", "select", copy_flagged);
  for (const std::string runs : run_kinds) {
    add_device("view/unique" + runs, "unique", unique);
    add_device("view/run_length" + runs, "run_length_encode", run_length);
    add_device("view/reduce_by_key" + runs, "reduce_by_key", reduce_by_key);
  }
  for (const std::string lengths : segment_lengths)
    add_device("view/segmented_reduce_" + lengths, "segmented_reduce", segmented_reduce);
  for (const int bins : bin_counts) {
    add_histogram<int>("view/histogram_" + std::to_string(bins), bins);
    add_histogram<float>("view/histogram_" + std::to_string(bins) + "_float", bins);
  }
  add_sweeps<Word>();
  add_sweeps<std::uint64_t>();
  add_sweeps<Wide>();
});

}  // namespace
}  // namespace perf::PERF_FILE
