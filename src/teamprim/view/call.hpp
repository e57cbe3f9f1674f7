// What every whole-View call does around its algorithm: checks, temporaries, the profiling region and the result.
#pragma once

#include <array>
#include <mutex>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>

#include <teamprim/backend/view_dispatch.hpp>
#include <teamprim/core/counts.hpp>
#include <teamprim/core/footprint.hpp>
#include <teamprim/view/into.hpp>
#include <teamprim/view/misfits.hpp>
#include <teamprim/view/overlap.hpp>
#include <teamprim/view/workspace.hpp>

namespace teamprim::detail {

template <class Scope>
inline constexpr bool is_view_scope_v =
    std::disjunction_v<std::bool_constant<is_supported_v<Scope>>, Kokkos::is_execution_space<Scope>>;
template <class Exec>
inline constexpr bool is_view_scope_v<Workspace<Exec>> = true;

// Keeps an overload to execution spaces and workspaces.
template <class Scope>
using ForViews = std::enable_if_t<is_view_scope_v<Scope>, long>;

template <class T>
constexpr bool is_table() {
  if constexpr (is_view_v<T>) {
    return rank_v<T> == 2;
  } else {
    return false;
  }
}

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
class ViewCall {
 public:
  using execution_space = Exec;

  ViewCall(const Workspace<Exec>& workspace, const char* name) : workspace_(workspace), name_(name) {}
  ViewCall(const Exec& exec, const char* name) : workspace_(Inside::for_one_call<Workspace<Exec>>(exec)), name_(name) {}

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    std::string text = std::string("teamprim::") + name_ + ": ";
    const auto append = [&](const auto& part) {
      if constexpr (std::is_arithmetic_v<std::decay_t<decltype(part)>>) {
        text += std::to_string(part);
      } else {
        text += part;
      }
    };
    (append(parts), ...);
    throw std::invalid_argument(text);
  }

  template <class Sequence>
  Index64 length(const Sequence& sequence) const {
    static_assert(is_sequence_v<Sequence>, "teamprim: this argument is a View of rank 1, a lazy sequence or a sink.");
    if (detail::length_of(sequence) < 0) refuse("the length ", detail::length_of(sequence), " is negative.");
    return detail::length_of(sequence);
  }
  template <class In>
  auto input(const In& in) const {
    if (length(in) > longest_input)
      refuse("the length ", length(in), " is more than the ", longest_input, " possible.");
    return input(in, length(in));
  }
  // The first `count` items.
  template <class In>
  auto input(const In& in, Index64 count) const {
    if (length(in) < count) refuse("an input has ", length(in), " items where ", count, " are needed.");
    return noted(strip_of(in, input_window<Exec>(in, 0, 0), count));
  }
  template <class Out>
  auto output(const Out& out, Index64 count) const {
    if (length(out) < count) refuse("an output has room for ", length(out), " items where ", count, " are needed.");
    return output_up_to(out, count);
  }
  // For results whose length depends on the data.
  template <class Out>
  auto output_up_to(const Out& out, Index64 most) const {
    return noted(strip_of(out, output_window<Exec>(out, 0, 0), lesser(length(out), most)));
  }

  // Keeps the memory of an argument, which the View of into() must stay out of.
  template <class Argument>
  Argument noted(const Argument& argument) const {
    arguments_.at(noted_++) = detail::block_of(argument);
    return argument;
  }
  // For what is read and written.
  template <class View>
  auto in_out(const View& view, Index64 count) const {
    static_assert(is_view_v<View>, "teamprim: what is sorted in place must be a View.");
    static_assert(is_item_v<typename View::value_type>, "teamprim: items must be trivially copyable.");
    return output(view, count);
  }

  template <class Out, class... Others>
  void require_apart(const Out& out, const Others&... others) const {
    if ((overlaps(out, others) || ...)) refuse("an output overlaps another argument; give it memory of its own.");
  }
  // For the calls that work in place. Returns whether this one does.
  template <class In, class Out>
  bool in_place_or_apart([[maybe_unused]] const In& in, [[maybe_unused]] const Out& out) const {
    if constexpr (is_strip_v<In> && is_strip_v<Out>) {
      if (footprint(in).coincides(footprint(out))) return true;
    }
    if (overlaps(in, out))
      refuse("out overlaps in; it must start where in does, with the same stride and item size, or lie apart.");
    return false;
  }
  // Checks that the numbers up to `greatest` fit an output of indices.
  template <class Out>
  void require_indices(const Out& /*out*/, Index64 greatest) const {
    using Index = ItemOr<Out, Index64>;
    static_assert(std::is_integral_v<Index>, "teamprim: indices, offsets and counts are integers.");
    if (detail::number_less(KeyTraits<Index>::greatest(), greatest)) {
      refuse("an output's items end at ", KeyTraits<Index>::greatest(), " but must hold ", greatest,
             "; use a wider type.");
    }
  }
  template <class Key, class Order>
  void require_order(const Order& order) const {
    if constexpr (std::is_same_v<Order, Bits>) {
      if (order.begin < 0 || order.begin > order.end || order.end > 8 * size_v<Key>) {
        refuse("Bits{", order.begin, ", ", order.end, "} needs 0 <= begin <= end <= ", 8 * size_v<Key>, ".");
      }
    }
    detail::check_order<Key>(order);
  }

  // The `init` of a call that accumulates in T.
  template <class T, class Op, class... Init>
  Fold<T, Op> seed(const Init&... init) const {
    (require_operand<T, Op>(init), ...);
    return seed_of<T, Op>(name_, init...);
  }

  // Inside a body: an output that will be given Items.
  template <class Item, class Runner, class Out>
  auto fitted([[maybe_unused]] Runner& run, const Out& out, [[maybe_unused]] const char* argument) const {
    if constexpr (may_not_fit_v<Item, ItemOf<Out>>) {
      return detail::fitted<Item>(out, misfits_.watch(run, argument));
    } else {
      return out;
    }
  }

  // Inside a body: an input that Op will accumulate in T.
  template <class T, class Op, class Runner, class In>
  auto operands([[maybe_unused]] Runner& run, const In& in, [[maybe_unused]] const char* argument) const {
    if constexpr (must_fit_v<ItemOf<In>, T, Op>) {
      return detail::operands<T, Op>(in, misfits_.watch(run, argument));
    } else {
      return in;
    }
  }

  const char* name() const { return name_; }

  std::size_t limit() const { return Inside::limit(workspace_); }

  // Calls body(runner) twice: to measure its temporaries, and then in earnest.
  template <class Body>
  void run(const Body& body) const {
    const Region region(name_);
    RunnerFor<Exec> runner(workspace_.space(), name_);
    body(runner);
    runner.go_live(Inside::grow(workspace_, name_, runner.used()));
    body(runner);
  }

  // The same for body(runner, place of the result), and returns the result.
  template <class T, class Body>
  T run_for(NoInto /*target*/, const Body& body) const {
    Uninitialized<T> result{};
    run([&](auto& runner) {
      auto* const outcome = runner.template take<Misfits::Outcome<T>>(1).data;
      misfits_ = Misfits(outcome);
      body(runner, Strip<T>{&outcome->result, 1});
      if (runner.live()) result.get() = misfits_.fetch(runner, name_, outcome);
      misfits_ = {};
    });
    return result.get();
  }
  template <class T, class View, class Body>
  void run_for(const Into<View>& target, const Body& body) const {
    static_assert(can_access_v<Exec, typename View::memory_space>,
                  "teamprim: the View of into() lies in memory that the execution space cannot access.");
    static_assert(!std::is_const_v<typename View::value_type>, "teamprim: an output cannot be const.");
    if (target.view.data() == nullptr) refuse("the View of into() has no memory.");
    const Strip<typename View::value_type> place{target.view.data(), 1};
    for (const Block& argument : arguments_) {
      if (overlaps(place, argument)) refuse("the View of into() overlaps another argument; give it memory of its own.");
    }
    run([&](auto& runner) { body(runner, this->template fitted<T>(runner, place, "into")); });
  }

  // For a body that adds up the Counts of `argument` by CountSum. The result is a Total.
  template <class Count, class Total, class Target, class Body>
  auto run_for_total(const char* argument, const Target& target, const Body& body) const {
    if constexpr (is_into_v<Target>) {
      run_for<Total>(target, [&](auto& runner, const auto& place) {
        body(runner, CheckedTotal<Count, Total, std::decay_t<decltype(place)>>{place, runner.site(argument)});
      });
    } else {
      using Accumulated = CountAccumulator<Count, Total>;
      constexpr Accumulated most = greatest_total<Total, Accumulated>();
      const Accumulated total = run_for<Accumulated>(target, body);
      if (shows_negative_count<Count>(total)) refuse(argument, " has the negative entry ", total, ".");
      if (total < 0 || total > most) {
        throw std::overflow_error(std::string("teamprim::") + name_ + ": " + argument + " add up to more than the " +
                                  std::to_string(most) + " that the output's type holds.");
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
      run([&](auto& runner) { body(runner, NoStrip{}); });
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

  template <class T, class Op, class Init>
  void require_operand([[maybe_unused]] const Init& init) const {
    if constexpr (must_fit_v<Init, T, Op>) {
      if (!detail::fits<T>(init)) refuse("init = ", init, " does not fit the accumulator's type.");
    }
  }

  template <class Source, class T, bool Contiguous>
  static Strip<T, Contiguous> strip_of(const Source& /*view*/, const Span<T, Contiguous>& span, Index64 count) {
    return {span.data, count, span.step};
  }
  template <class Lazy>
  static LazyStrip<Lazy> strip_of(const Lazy& lazy, const LazyWindow<Lazy>& /*window*/, Index64 count) {
    return {lazy, count};
  }

  template <class A, class B>
  static bool overlaps(const A& a, const B& b) {
    return detail::block_of(a).overlaps(detail::block_of(b));
  }

  // No sum of lengths, and no number of bytes that follows from one, can overflow.
  static constexpr Index64 longest_input = Index64{1} << 56;

  Workspace<Exec> workspace_;
  const char* name_;
  std::unique_lock<std::recursive_mutex> turn_ = Inside::take_turn(workspace_);
  mutable Misfits misfits_;
  mutable std::array<Block, 6> arguments_;
  mutable std::size_t noted_ = 0;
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
using ViewScanItem = ItemOr<Out, Accumulator<ItemOf<In>, std::tuple_element_t<0, std::tuple<Init..., ItemOf<In>>>, Op>>;

template <class Runner, class Place, class T>
void put_result(Runner& run, const Place& place, const T& value) {
  copy_view(run, "result", place, detail::generated(1, Always<T>{value}));
}

}  // namespace teamprim::detail
