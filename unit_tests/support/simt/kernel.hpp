// A launch of one of the library's kernels on Simt. It is checked for every GPU, not only for the
// imitated one.

#pragma once

#include <cstdint>
#include <functional>
#include <iterator>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/simt/grid.hpp"

namespace support::simt {

/// The library's launches while it lives. They have labels only while Kokkos Tools listens.
class Journal {
 public:
  struct Entry {
    std::string label;
    int wished_teams;
    int granted_teams;  // on the GPU that the kernels are tuned for
    Waits waits;
  };

  Journal() : before_(std::exchange(current_, this)) {}
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() { current_ = before_; }

  static void note(const Entry& entry) {
    if (current_ != nullptr) current_->entries_.push_back(entry);
  }

  const std::vector<Entry>& entries() const { return entries_; }

  /// Of all kernels with this label.
  Waits waits(const std::string& label) const {
    Waits all;
    for (const Entry& entry : entries_) {
      if (entry.label == label) all += entry.waits;
    }
    return all;
  }

 private:
  static inline Journal* current_ = nullptr;
  Journal* before_;
  std::vector<Entry> entries_;
};

using teamprim::detail::gpu::LaunchShape;

/// Throws if Kokkos would refuse a shape on the GPU that it was built for. One for Gpu::other must
/// suit them all.
inline void check_shape(const std::string& label, Gpu built_for, const LaunchShape& shape) {
  for (const Limits& gpu : all_gpus) {
    if (built_for != gpu.gpu && built_for != Gpu::other) continue;
    if (const char* why = objection(gpu, request_of(shape), shape.threads)) {
      throw std::runtime_error("SIMT simulator: " + label + ": " + why + " on the " + gpu.name +
                               (built_for == Gpu::other ? ", built for an unknown GPU" : ""));
    }
  }
}

template <class Kernel, std::size_t... Each>
void check_shapes(const std::string& label, std::index_sequence<Each...> /*all*/) {
  (check_shape(label, all_gpus[Each].gpu, Kernel::template shape_on<all_gpus[Each].gpu>()), ...);
  check_shape(label, Gpu::other, Kernel::template shape_on<Gpu::other>());
}

template <class Kernel, class = void>
inline constexpr bool has_shapes = false;
template <class Kernel>
inline constexpr bool
    has_shapes<Kernel, std::void_t<decltype(Kernel::template shape_on<Gpu::other>())>> = true;

/// A launch as Kokkos Tools sees one.
inline Waits run_labelled(const std::string& label, const Simt& space, const Request& request,
                          const Grid::Body& body) {
  std::uint64_t handle = 0;
  Kokkos::Tools::beginParallelFor(label, space.instance, &handle);
  const Waits waits = run_grid(request, 1, body);
  Kokkos::Tools::endParallelFor(handle);
  return waits;
}

template <class Kernel>
void run_kernel(const std::string& label, const Simt& space, const Request& request,
                const Kernel& kernel) {
  if constexpr (has_shapes<Kernel>) {
    check_shapes<Kernel>(label, std::make_index_sequence<std::size(all_gpus)>{});
    Journal::note({label, decltype(Kernel::body)::wished_teams,
                   Kernel::template shape_on<std::end(all_gpus)[-1].gpu>().min_teams,
                   run_labelled(label, space, request, std::cref(kernel))});
  } else {
    run_labelled(label, space, request, std::cref(kernel));
  }
}

}  // namespace support::simt
