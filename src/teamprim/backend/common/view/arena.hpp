// The temporaries and labels of one call.
//
// A call's body runs twice. The first time the arena only measures and the runner launches nothing,
// so the workspace can grow, or fail to, before anything is written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

#include <teamprim/backend/common/view/sequences.hpp>
#include <teamprim/backend/common/view/site.hpp>

namespace teamprim::detail {

// How a kernel is started; the tests' simulator has its own.
template <class Exec>
struct Launcher {
  template <class Policy, class Body>
  static void launch(const std::string& label, const Policy& policy, const Body& body) {
    Kokkos::parallel_for(label, policy, body);
  }
};

class Arena {
 public:
  // Kokkos aligns allocations to at least this.
  static constexpr std::size_t alignment = 64;

  explicit Arena(const char* call) : call_(call) {}

  bool live() const { return live_; }
  std::size_t used() const { return peak_; }
  void expect_kept_counters(bool kept) { has_kept_counters_ = kept; }
  void go_live(char* memory, char* counters) {
    base_ = reinterpret_cast<std::uintptr_t>(memory);
    kept_counters_ = counters;
    used_ = 0;
    live_ = true;
  }

  template <class T>
  LongSpan<T> take(Index64 count) {
    static_assert(alignof(T) <= alignment,
                  "teamprim: whole-View calls take items aligned to at most 64 bytes.");
    if (static_cast<std::size_t>(count) > most_bytes / sizeof(T))
      too_large("more memory than there are addresses");
    if (count > 0) used_ = round_up(used_, 2 * alignment);  // a GPU's cache line
    // NOLINTNEXTLINE(performance-no-int-to-ptr): while measuring there is no memory to point into
    T* const data = reinterpret_cast<T*>(base_ + used_);
    used_ += static_cast<std::size_t>(count) * sizeof(T);
    peak_ = larger(peak_, used_);
    return {data, count};
  }

  // What work() takes is free again afterwards. Kernels run in order, so later ones may reuse it at
  // once.
  template <class Work>
  void briefly(const Work& work) {
    const std::size_t before = used_;
    work();
    used_ = before;
  }

  // Temporaries of the same types and length.
  template <class T, bool Contiguous>
  LongSpan<T, Contiguous> take_like(const LongSpan<T, Contiguous>& model) {
    return {take<T>(model.size()).data, model.size()};
  }
  static NoValues take_like(NoValues /*model*/) { return {}; }
  template <class Keys, class Values>
  Pairs<Keys, Values> take_like(const Pairs<Keys, Values>& model) {
    return {take_like(model.keys), take_like(model.values)};
  }

  CarriedSite site(const char* argument, Index64* report = nullptr) const {
    return {call_, argument, report};
  }
  std::string label(const char* step) const {
    return std::string("teamprim::") + call_ + "::" + step;
  }
  // Only tools read a kernel's label, and building it shows in the time of a small call.
  std::string kernel_label(const char* step) const {
    return Kokkos::Profiling::profileLibraryLoaded() ? label(step) : std::string();
  }

 protected:
  // See gpu/settle.hpp. While measuring they are null.
  bool has_kept_counters() const { return has_kept_counters_; }
  void* kept_counters() const { return kept_counters_; }

  [[noreturn]] void too_large(const char* need) const {
    throw std::length_error(std::string("teamprim::") + call_ +
                            ": the input is so long that it would need " + need + ".");
  }

 private:
  static constexpr std::size_t most_bytes =
      std::size_t{1} << 58;  // of one temporary, so that their sum cannot wrap
  const char* call_;
  std::uintptr_t base_ =
      1 << 16;  // while measuring: any address that a compiler does not take for null
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
  char* kept_counters_ = nullptr;
  bool has_kept_counters_ = false;
  bool live_ = false;
};

}  // namespace teamprim::detail
