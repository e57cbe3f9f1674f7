// Carries items from the memory of one rank's execution space to that of others.
#pragma once

#include <string>

#include "kernels/arrays.hpp"
#include "ranks/ranks.hpp"

namespace md {

template <class Exec, class T>
class Mail {
  using Host = Kokkos::DefaultHostExecutionSpace;

 public:
  Mail(const Ranks& ranks, const std::string& name)
      : ranks_(ranks),
        route_(ranks.size()),
        starts_("md::mail::starts", route_.send.size()),
        out_(name + " to send"),
        in_(name + " received"),
        host_out_(name + " to send"),
        host_in_(name + " received") {}

  // Collective. The items for rank r will be those from starts()(r) up to starts()(r + 1) of
  // outbox().
  void plan(const Exec& exec) {
    Kokkos::deep_copy(exec,
                      Kokkos::View<int*, Kokkos::HostSpace>(route_.send.data(), route_.send.size()),
                      starts_);
    exec.fence();
    ranks_.complete(route_);
    out_.resize(route_.send.back());
    in_.resize(route_.receive.back());
  }

  bool is_alone() const { return ranks_.size() == 1; }
  const Array<Exec, int>& starts() const { return starts_; }
  const Array<Exec, T>& outbox() const { return out_.items(); }

  // Collective. Returns what the ranks sent here, by rising rank.
  Array<Exec, T> deliver(const Exec& exec) {
    if constexpr (Kokkos::SpaceAccessibility<Host, typename Exec::memory_space>::accessible) {
      exec.fence();
      ranks_.exchange(route_, out_.items().data(), in_.items().data(), sizeof(T));
    } else {
      // Through the host, so that any MPI will do.
      Kokkos::deep_copy(exec, host_out_.resize(route_.send.back()), out_.items());
      exec.fence();
      ranks_.exchange(route_, host_out_.items().data(),
                      host_in_.resize(route_.receive.back()).data(), sizeof(T));
      Kokkos::deep_copy(exec, in_.items(), host_in_.items());
    }
    return in_.items();
  }

  void release() {
    out_.release();
    in_.release();
    host_out_.release();
    host_in_.release();
  }

 private:
  const Ranks& ranks_;
  Route route_;
  Array<Exec, int> starts_;
  Buffer<Exec, T> out_, in_;
  Buffer<Host, T> host_out_, host_in_;
};

}  // namespace md
