// Between vectors and Views in the default memory space.

#pragma once

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <vector>

namespace docs {

template <class T>
Kokkos::View<T*> view_of(const std::vector<T>& items) {
  const Kokkos::View<T*> view("test", items.size());
  Kokkos::deep_copy(view, Kokkos::View<const T*, Kokkos::HostSpace>(items.data(), items.size()));
  return view;
}

// In the order of memory.
template <class View>
auto items_of(const View& view) {
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, view);
  return std::vector<typename View::non_const_value_type>(on_host.data(),
                                                          on_host.data() + on_host.size());
}

}  // namespace docs
