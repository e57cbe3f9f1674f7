// What each file of calls/ includes. It is compiled once for each item type, which GRID_ITEM names.

#pragma once

#include <teamprim/backend/gpu/vendor/chosen.hpp>
#include <teamprim/backend/host/tuning.hpp>
#include <teamprim/teamprim.hpp>

#include "grid/inputs.hpp"
#include "harness/suite.hpp"
#ifdef KOKKOS_ENABLE_CUDA
#include "grid/peers/cub.hpp"
#else
#include "grid/peers/standard.hpp"
#endif

#define GRID_TEXT(name) #name
#define GRID_NAME(name) GRID_TEXT(name)

namespace perf::grid {

namespace gpu_tuning = tp::detail::gpu::tuning;
namespace host_tuning = tp::detail::host::tuning;
using Thresholds = std::vector<std::int64_t>;
using Workspace = tp::Workspace<Exec>;

template <Form F>
using OurSum = std::conditional_t<F == Form::custom, OwnSum, tp::Sum>;
template <Form F>
using OurLess = std::conditional_t<F == Form::custom, OwnLess, tp::Less>;
template <class T, Form F>
using TheirSum = std::conditional_t<F == Form::custom || !is_number<T>, OwnSum, library::Sum>;

// call(workspace)
template <class F>
void ours(Contest& c, const F& call) {
  const Workspace s;
  c.ours({"teamprim", [s, call] { call(s); }, [s] { return s.bytes(); }});
}

// call(workspace[, into]) has the result that the peers leave at `place`.
template <class T, class F>
void ours(Contest& c, T* place, const F& call) {
  if (c.job.into) {
    const Scalar<T> view(place);
    ours(c, [view, call](const Workspace& s) { call(s, tp::into(view)); });
  } else {
    T* const returned = static_cast<T*>(c.returned());
    ours(c, [returned, call](const Workspace& s) { *returned = static_cast<T>(call(s)); });
  }
}

// The longest row that a peer on a GPU gives to one thread.
constexpr int longest_serial = 1024;

// A peer of one plain kernel.
template <class Kernel>
void plain(Contest& c, const char* name, int count, const Kernel& kernel) {
  c.peer({std::string("plain/") + name,
          [=] { Kokkos::parallel_for("perf::plain", Range(0, count), kernel); }});
}

// Entry::set_up<T, F> enters teamprim and the peers. The Others are its forms beside a View.
template <class Entry, class T, Form... Others>
void add_call(const std::string& name, const char* item, Axes axes) {
  const SetUp on_view = &Entry::template set_up<T, Form::view>;
  Call call{
      name, item, sizeof(T), std::move(axes), {{Form::view, on_view}, {Form::misaligned, on_view}}};
#ifndef GRID_VIEWS_ONLY
  (call.forms.emplace_back(Others, &Entry::template set_up<T, Others>), ...);
#endif
  if (!on_gpu) call.axes.length_thresholds.push_back(2 * host_tuning::thread_items - 1);
  registered_calls().push_back(call);
}

namespace {

using Item = GRID_ITEM;

template <class Entry, Form... Others>
void add(const std::string& name, const Axes& axes) {
  add_call<Entry, Item, Others...>(name, GRID_NAME(GRID_ITEM), axes);
}

// For a call that takes only some item types.
template <bool Takes, class Entry, Form... Others>
void add_if([[maybe_unused]] const std::string& name, [[maybe_unused]] const Axes& axes) {
  if constexpr (Takes) add<Entry, Others...>(name, axes);
}

}  // namespace

constexpr Form strided = Form::strided;
constexpr Form lazy = Form::lazy;
constexpr Form custom = Form::custom;
constexpr bool with_data = true;
constexpr bool any_data = false;
constexpr bool with_result = true;
constexpr bool no_result = false;

}  // namespace perf::grid
