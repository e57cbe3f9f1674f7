// Runs the algorithm of a whole-View call: its temporaries, its profiling region and its result.
#pragma once

#include <mutex>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>

#include <teamprim/backend/view_dispatch.hpp>
#include <teamprim/core/counts.hpp>
#include <teamprim/view/arguments.hpp>
#include <teamprim/view/into.hpp>
#include <teamprim/view/misfits.hpp>
#include <teamprim/view/scope.hpp>

namespace teamprim::detail {

// The place of a total by CountSum, in a call that does not wait for it.
template <class Count, class Total, class Place>
struct CheckedTotal {
  Place place;
  CarriedSite site;

  template <class Accumulated>
  TEAMPRIM_DETAIL_FN void put(Index64 i, Accumulated total) const {
    place.put(i, checked_total<Count, Total>(total, site));
  }
};

template <class Exec>
class ViewCall : public ViewArguments<Exec> {
 public:
  using execution_space = Exec;

  ViewCall(const Workspace<Exec>& workspace, const char* name)
      : ViewArguments<Exec>(name), workspace_(workspace) {}
  ViewCall(const Exec& exec, const char* name)
      : ViewArguments<Exec>(name), workspace_(Inside::for_one_call<Workspace<Exec>>(exec)) {}

  // Inside a body: an output that will be given Items.
  template <class Item, class Runner, class Out>
  auto fitted([[maybe_unused]] Runner& runner, const Out& out,
              [[maybe_unused]] const char* argument) const {
    if constexpr (may_not_fit_v<Item, ItemOf<Out>>) {
      return detail::fitted<Item>(out, misfits_.watch(runner, argument));
    } else {
      return out;
    }
  }

  // Inside a body: an input that Op will accumulate in T.
  template <class T, class Op, class Runner, class In>
  auto operands([[maybe_unused]] Runner& runner, const In& in,
                [[maybe_unused]] const char* argument) const {
    require_operator<Op, T, ItemOf<In>>();
    if constexpr (must_fit_v<ItemOf<In>, T, Op>) {
      return detail::operands<T, Op>(in, misfits_.watch(runner, argument));
    } else {
      return in;
    }
  }

  const Exec& space() const { return workspace_.space(); }
  std::size_t limit() const { return Inside::limit(workspace_); }

  // Calls body(runner) twice: to measure its temporaries, and then in earnest.
  template <class Body>
  void launch(const Body& body) const {
    const Region region(this->name());
    RunnerFor<Exec> runner(workspace_.space(), this->name());
    runner.expect_kept_counters(Inside::keeps_counters(workspace_));
    body(runner);
    char* const memory = Inside::grow(workspace_, this->name(), runner.used());
    runner.go_live(memory, Inside::counters(workspace_));
    body(runner);
  }

  // The same for body(runner, place of the result), and returns the result.
  template <class T, class Body>
  T run_for(NoInto /*target*/, const Body& body) const {
    Uninitialized<T> result{};
    bool watches = false;  // measuring shows it. Every thread may then report a misfit.
    launch([&](auto& runner) {
      auto* outcome = runner.template take<Misfits::Outcome<T>>(1).data;
      if (!watches) outcome = runner.mailbox_or(outcome);
      misfits_ = Misfits(outcome);
      body(runner, LongSpan<T>{&outcome->result, 1});
      if (runner.live()) result.get() = misfits_.fetch(runner, this->name(), outcome);
      watches = misfits_.watches();
      misfits_ = {};
    });
    return result.get();
  }
  template <class T, class View, class Body>
  void run_for(const Into<View>& target, const Body& body) const {
    static_assert(
        can_access_v<Exec, typename View::memory_space>,
        "teamprim: the View of into() lies in memory that the execution space cannot access.");
    static_assert(!std::is_const_v<typename View::value_type>,
                  "teamprim: an output cannot be const.");
    if (target.view.data() == nullptr) this->refuse("the View of into() has no memory.");
    this->require_rank("into", target.view, 0);
    const LongSpan<typename View::value_type> place{target.view.data(), 1};
    this->require_own_memory(place);
    launch([&](auto& runner) { body(runner, this->template fitted<T>(runner, place, "into")); });
  }

  // For a body that adds up the Counts of `argument` by CountSum. The result is a Total.
  template <class Count, class Total, class Target, class Body>
  auto run_for_total(const char* argument, const Target& target, const Body& body) const {
    if constexpr (is_into_v<Target>) {
      run_for<Total>(target, [&](auto& runner, const auto& place) {
        body(runner, CheckedTotal<Count, Total, std::decay_t<decltype(place)>>{
                         place, runner.site(argument)});
      });
    } else {
      using Accumulated = CountAccumulator<Count, Total>;
      constexpr Accumulated most = greatest_total<Total, Accumulated>();
      const Accumulated total = run_for<Accumulated>(target, body);
      if (shows_negative_count<Count>(total))
        this->refuse(argument, " has the negative entry ", total, ".");
      if (total < 0 || total > most) {
        throw std::overflow_error(std::string("teamprim::") + this->name() + ": " + argument +
                                  " add up to more than the " + std::to_string(most) +
                                  " that the output's type holds.");
      }
      return static_cast<Total>(total);
    }
  }
  // For a result that is only given when asked for.
  template <class T, class Target, class Body>
  void run_maybe_for(const Target& target, const Body& body) const {
    if constexpr (is_into_v<Target>) {
      run_for<T>(target, body);
    } else {
      launch([&](auto& runner) { body(runner, NoValues{}); });
    }
  }

 private:
  class Region {
   public:
    explicit Region(const char* name) {
      if (watched_) Kokkos::Profiling::pushRegion(std::string("teamprim::") + name);
    }
    ~Region() {
      if (watched_) Kokkos::Profiling::popRegion();
    }
    Region(const Region&) = delete;
    Region& operator=(const Region&) = delete;

   private:
    bool watched_ = Kokkos::Profiling::profileLibraryLoaded();
  };

  Workspace<Exec> workspace_;
  std::unique_lock<std::recursive_mutex> turn_ = Inside::take_turn(workspace_);
  mutable Misfits misfits_;
};

template <class Scope>
ViewCall<typename Scope::execution_space> view_call(const Scope& scope, const char* name) {
  return {scope, name};
}

// An output without an item type.
struct Untyped {
  using value_type = void;
};

// What a scan accumulates in: the output's item type, or for a plain sink what `reduce` would take.
template <class In, class Out, class Op, class... Init>
using ViewScanItem =
    ItemOr<Out,
           Accumulator<ItemOf<In>, std::tuple_element_t<0, std::tuple<Init..., ItemOf<In>>>, Op>>;

template <class Runner, class Place, class T>
void put_result(Runner& runner, const Place& place, const T& value) {
  copy_view(runner, "result", place, detail::generated(1, Always<T>{value}));
}

}  // namespace teamprim::detail
