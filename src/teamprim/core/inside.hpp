#pragma once

#include <cstddef>

#include <teamprim/core/qualifiers.hpp>

namespace teamprim::detail {

// The library's way to the private parts of tiles, scopes, plans and workspaces.
struct Inside {
  template <class T>
  TEAMPRIM_DETAIL_FN static auto& items(T& tile) {
    return tile.items_;
  }
  template <class T>
  TEAMPRIM_DETAIL_FN static int resize(T& tile, int size) {
    return tile.size_ = size;
  }
  template <class T>
  TEAMPRIM_DETAIL_FN static auto group(const T& team) {
    return team.group();
  }
  template <class T, class Exec>
  static T for_one_call(const Exec& exec) {
    return T(exec, true);
  }
  template <class T>
  static char* grow(const T& workspace, const char* call, std::size_t bytes) {
    return workspace.grow(call, bytes);
  }
  template <class T>
  static bool keeps_counters(const T& workspace) {
    return workspace.state_->keeps_counters;
  }
  template <class T>
  static char* counters(const T& workspace) {
    return workspace.state_->counters.data();
  }
  template <class T>
  static auto take_turn(const T& workspace) {
    return workspace.take_turn();
  }

  template <class T>
  static std::size_t limit(const T& workspace) {
    return workspace.state_->limit;
  }
  template <class T>
  static auto& reservation(T& plan) {
    return plan.reserved_;
  }
};

}  // namespace teamprim::detail
