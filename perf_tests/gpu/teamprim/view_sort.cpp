#include <teamprim/view/sort.hpp>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Key>
void sort_keys(const Workspace& workspace, const Job& job) {
  tp::sort(workspace, array_of<Exec>(reinterpret_cast<Key*>(job.out), job.items));
}

template <class Key>
void sort_pairs(const Workspace& workspace, const Job& job) {
  const Pairs<Key> out(job.out, job.items);
  tp::sort_by_key(workspace, array_of<Exec>(out.keys, job.items),
                  array_of<Exec>(out.values, job.items));
}

const Registration registration([] {
  for (const std::string size : sort_sizes) {
    add_view("view/sort_u32" + size, sort_keys<Word>);
    add_view("view/sort_u64" + size, sort_keys<std::uint64_t>);
    add_view("view/pairs_u32" + size, sort_pairs<Word>);
    add_view("view/pairs_u64" + size, sort_pairs<std::uint64_t>);
  }
});

}  // namespace
}  // namespace perf::PERF_FILE
