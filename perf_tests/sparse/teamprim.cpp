#include <teamprim/sparse.hpp>

#include "sparse/problem.hpp"

namespace perf::PERF_FILE {
namespace {

namespace sparse = teamprim::sparse;
using Workspace = teamprim::Workspace<Exec>;

void add_ours(SparseCall call, void (*run)(const Workspace&, Problem&)) {
  add_sparse(call, "teamprim", "workspace", [run](Problem& problem) {
    return [run, &problem, workspace = Workspace()] { run(workspace, problem); };
  });
}

const Registration registration([] {
  add_ours(SparseCall::sort_rows,
           [](const Workspace& s, Problem& p) { sparse::sort_rows(s, p.result); });
  add_ours(SparseCall::merge_duplicates,
           [](const Workspace& s, Problem& p) { p.result = sparse::merge_duplicates(s, p.given); });
  add_ours(SparseCall::transpose,
           [](const Workspace& s, Problem& p) { p.result = sparse::transpose(s, p.given); });
  add_ours(SparseCall::from_coo, [](const Workspace& s, Problem& p) {
    p.result =
        sparse::from_coo<Matrix>(s, p.given.numRows(), p.given.numCols(), p.row, p.col, p.value);
  });
});

}  // namespace
}  // namespace perf::PERF_FILE
