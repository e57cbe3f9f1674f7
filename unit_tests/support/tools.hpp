// What Kokkos Tools sees while a Listener lives.

#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <cstring>
#include <mutex>
#include <string>
#include <vector>

namespace support {

class Listener {
 public:
  using Labels = std::vector<std::string>;

  /// Kokkos fences around kernels and regions once a tool watches them, which would hide a missing
  /// wait and show fences that are not the library's. So a listener hears either those or fences.
  enum class For { launches, fences };

  explicit Listener(For what) {
    namespace tools = Kokkos::Tools::Experimental;
    current = this;
    tools::set_allocate_data_callback(allocated);
    if (what == For::fences) {
      tools::set_begin_fence_callback([](const char* label, std::uint32_t, std::uint64_t*) {
        // Threads waits like this in each of its launches, and SYCL where it stages a functor.
        if (std::strstr(label, "Kokkos::ThreadsInternal::fence") == nullptr &&
            std::strstr(label, "Kokkos::SYCLInternal::USMObject") == nullptr)
          current->fences.emplace_back(label);
      });
      return;
    }
    tools::set_begin_parallel_for_callback(launched);
    tools::set_begin_parallel_reduce_callback(launched);
    tools::set_begin_parallel_scan_callback(launched);
    tools::set_push_region_callback([](const char* label) {
      current->regions.emplace_back(label);
      ++current->open_regions;
    });
    tools::set_pop_region_callback([] { --current->open_regions; });
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { Kokkos::Tools::Experimental::set_callbacks(before_); }

  Labels allocations, fences, kernels, regions;
  std::vector<std::uint32_t> instances;  // of the kernels
  int open_regions = 0;

 private:
  static void launched(const char* label, std::uint32_t instance, std::uint64_t*) {
    current->kernels.emplace_back(label);
    current->instances.push_back(instance);
  }

  // Fresh host memory is mostly zeros, which a call must not count on.
  static void allocated(Kokkos_Profiling_SpaceHandle space, const char* label, const void* memory,
                        std::uint64_t bytes) {
    const std::scoped_lock lock(allocating);
    if (std::strcmp(label, "Kokkos::SYCL::USMObjectMem") == 0) {
      // A launch has replaced the buffer in which it stages functors.
      Labels& fences = current->fences;
      if (!fences.empty() && fences.back().find("sycl_deallocate") != std::string::npos)
        fences.pop_back();
      return;
    }
    current->allocations.emplace_back(label);
    if (std::strcmp(space.name, "Host") == 0 &&
        current->allocations.back().rfind("teamprim::", 0) == 0) {
      std::memset(const_cast<void*>(memory), 0xA7, bytes);
    }
  }

  static inline std::mutex allocating;  // Kokkos 3.4 allocates from all OpenMP threads at once
  static inline Listener* current = nullptr;
  Kokkos::Tools::Experimental::EventSet before_ = Kokkos::Tools::Experimental::get_callbacks();
};

}  // namespace support
