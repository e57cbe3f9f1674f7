// Kokkos's whole-View algorithms. Its copy_if and sort_by_key are absent before 4.3.

#include <Kokkos_Sort.hpp>

#include "host/exec.hpp"

#if KOKKOS_VERSION >= 40300
#include <std_algorithms/Kokkos_CopyIf.hpp>
#endif

namespace perf::PERF_FILE {
namespace {

template <class Space>
struct Scan {
  Arrays<Space> data;

  KOKKOS_INLINE_FUNCTION void operator()(int i, Word& sum, bool last_pass) const {
    sum += data.in(i);
    if (last_pass) data.out(i) = sum;
  }
};

// Takes call(arrays).
template <class Space, class Call>
void add_kokkos(const std::string& case_name, const char* variant, Call call) {
  const auto run = [call](const Job& job) {
    call(Arrays<Space>(job));
    Space().fence();
  };
  add({case_name, "Kokkos", variant, "", run});
}

template <class Space>
void add_views(const std::string& prefix) {
  using Data = Arrays<Space>;
  add_kokkos<Space>(prefix + "scan", "parallel_scan", [](const Data& data) {
    Word total = 0;
    Kokkos::parallel_scan("perf::scan", Kokkos::RangePolicy<Space>(0, data.job.items),
                          Scan<Space>{data}, total);
  });
#if KOKKOS_VERSION >= 40300
  namespace algorithms = Kokkos::Experimental;
  add_kokkos<Space>(prefix + "sort", "sort",
                    [](const Data& data) { Kokkos::sort(Space(), data.out); });
  add_kokkos<Space>(prefix + "sort_pairs", "sort_by_key", [](const Data& data) {
    algorithms::sort_by_key(Space(), data.out, data.out_ints);
  });
  add_kokkos<Space>(prefix + "copy_if", "copy_if", [](const Data& data) {
    *data.job.out_count() =
        algorithms::copy_if(Space(), data.in, data.out, IsOdd{}) - algorithms::begin(data.out);
  });
#else
  add_kokkos<Space>(prefix + "sort", "sort", [](const Data& data) { Kokkos::sort(data.out); });
#endif
}

const Registration registration([] {
  add_views<Exec>(one_core_prefix);
#ifdef KOKKOS_ENABLE_OPENMP
  add_views<Kokkos::OpenMP>(openmp_prefix);
#endif
});

}  // namespace
}  // namespace perf::PERF_FILE
