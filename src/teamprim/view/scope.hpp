// What a whole-View call takes as its scope: an execution space or a workspace.
#pragma once

#include <type_traits>

#include <teamprim/backend/dispatch.hpp>
#include <teamprim/view/workspace.hpp>

namespace teamprim::detail {

template <class Scope>
inline constexpr bool is_view_scope_v =
    std::disjunction_v<std::bool_constant<is_supported_v<Scope>>,
                       Kokkos::is_execution_space<Scope>>;
template <class Exec>
inline constexpr bool is_view_scope_v<Workspace<Exec>> = true;

// Keeps an overload to execution spaces and workspaces.
template <class Scope>
using ForViews = std::enable_if_t<is_view_scope_v<Scope>, long>;

}  // namespace teamprim::detail
