// The sparse cases and their targets: each call on four distributions of row lengths, and on the
// files that were given.

#include <algorithm>
#include <filesystem>

#include "harness/applications.hpp"
#include "sparse/problem.hpp"

namespace perf {
namespace {

struct Side {
  SparseCall call;
  std::string name;
  std::string variant;
  SparseSetUp set_up;
  int most_entries;
};

std::vector<Side>& sides() {
  static std::vector<Side> all;
  return all;
}

using Source = std::function<Matrix(const Job&)>;

Attempt attempt(const Side& side, const Source& source, const Job& job) {
  const auto problem = std::make_shared<Problem>();
  problem->given = source(job);
  if (side.call == SparseCall::from_coo) add_triplets(*problem);
  // Kokkos Kernels' merge sorts its input too, so every run starts from a fresh copy. The last
  // result is freed here, outside the timing.
  const auto reset = [problem, fresh = source(job), in_place = side.call == SparseCall::sort_rows] {
    Kokkos::deep_copy(problem->given.graph.entries, fresh.graph.entries);
    Kokkos::deep_copy(problem->given.values, fresh.values);
    problem->result = in_place ? problem->given : Matrix();
  };
  reset();
  return {side.set_up(*problem), [problem, job] { write_digest(problem->result, job); }, reset};
}

struct Target {
  SparseCall call;
  const char* name;
  double usual;  // on the GPU; on the host, all are 1
  double power_law;
};

constexpr Target targets[] = {{SparseCall::sort_rows, "sort_rows", 4, 3},
                              {SparseCall::merge_duplicates, "merge", 4, 20},
                              {SparseCall::transpose, "transpose", 3, 3},
                              {SparseCall::from_coo, "from_coo", 0, 0}};

void append(std::vector<Case>& cases, const Target& target, const std::string& input,
            Segments segments, int entries, const Source& source) {
  const double on_this_gpu = segments == Segments::power_law ? target.power_law : target.usual;
  Case one{std::string("sparse/") + target.name + "_" + input,
           {{"teamprim/", "Kernels/",
             segments == Segments::none ? 0
             : on_gpu                   ? on_this_gpu
                                        : 1}}};
  one.items = entries;
  one.item_words = 3;
  one.segments = segments;
  one.clock = whole_call;
  one.runs = on_gpu ? 5 : 3;
  for (const Side& side : sides()) {
    if (side.call != target.call || entries > side.most_entries) continue;
    if (side.name == "cuSPARSE") one.comparisons.push_back({"teamprim/", "cuSPARSE/"});
    add_prepared(one.name, side.name, side.variant,
                 [side, source](const Job& job) { return attempt(side, source, job); });
  }
  cases.push_back(one);
}

}  // namespace

void add_sparse(SparseCall call, const std::string& side, const std::string& variant,
                const SparseSetUp& set_up, int most_entries) {
  sides().push_back({call, side, variant, set_up, most_entries});
}

void append_sparse_cases(std::vector<Case>& cases, const std::vector<std::string>& matrix_files) {
  constexpr int entries = on_gpu ? 1 << 26 : 1 << 22;
  for (const Target& target : targets) {
    append(cases, target, "27", Segments::all_27, entries, random_matrix);
    append(cases, target, "60_to_99", Segments::from_60_to_99, entries, random_matrix);
    append(cases, target, "1_to_2048", Segments::from_1_to_2048, entries, random_matrix);
    append(cases, target, "power_law", Segments::power_law, entries, random_matrix);
    if (target.call == SparseCall::from_coo)
      append(cases, target, "27_small", Segments::all_27, 1 << 16, random_matrix);
  }
  for (const std::string& file : matrix_files) {
    const int count = read_matrix(file).nnz();
    std::string name = std::filesystem::path(file).filename().string();
    const auto taken = [&](const Case& one) { return one.name == "sparse/merge_" + name; };
    while (std::any_of(cases.begin(), cases.end(), taken)) name += "'";
    for (const Target& target : targets) {
      append(cases, target, name, Segments::none, count,
             [file](const Job& /*job*/) { return read_matrix(file); });
    }
  }
}

}  // namespace perf
