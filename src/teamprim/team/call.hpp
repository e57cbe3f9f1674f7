// What every call on Views does around its algorithm: checks, windows and barriers.
#pragma once

#include <cstdint>

#include <teamprim/core/counts.hpp>
#include <teamprim/core/widening.hpp>
#include <teamprim/team/overlap.hpp>
#include <teamprim/team/plan.hpp>

namespace teamprim::detail {

template <class T>
inline constexpr bool is_plan_v = false;
template <class Exec, class... Tags>
inline constexpr bool is_plan_v<Plan<Exec, Tags...>> = true;

template <class T, class = void>
inline constexpr bool is_row_scope_v = false;
template <class T>
inline constexpr bool is_row_scope_v<T, std::void_t<typename T::plan_type>> =
    is_plan_v<typename T::plan_type>;

// Keeps an overload to the team and lanes scopes.
template <class Scope>
using ForRows = std::enable_if_t<is_row_scope_v<Scope>, int>;

// Lives for one call. Its two barriers let the call see what the scope wrote, and the scope what
// the call wrote.
template <class Scope>
class Call {
  using Exec = typename Scope::execution_space;

 public:
  TEAMPRIM_DETAIL_FN Call(const Scope& scope, const char* call_name)
      : name(call_name), scope_(scope) {
    scope.group.sync();
  }
  TEAMPRIM_DETAIL_FN ~Call() { scope_.group.sync(); }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  template <class Tag>
  TEAMPRIM_DETAIL_FN void needs() const {
    require_tag<typename Scope::Tags>(Tag{});
  }
  TEAMPRIM_DETAIL_FN void needs_reserved(int count) const {
    if (count > scope_.longest) {
      fail(name,
           "a row of # items is longer than the # reserved; pass a larger `longest` to reserve or "
           "reserve_lanes.",
           count, scope_.longest);
    }
  }

  template <class In>
  TEAMPRIM_DETAIL_FN auto input(const char* argument, const In& in) const {
    require_sequence<In>();
    return input_window<Exec>(in, 0, length(argument, in));
  }
  // What gives the segments of a call.
  template <class Offsets>
  TEAMPRIM_DETAIL_FN auto offsets(const Offsets& given) const {
    if constexpr (is_gapped_v<Offsets>) {
      const auto begins = input("begins", given.begins);
      return detail::bounds_of(begins, input("ends", given.ends, begins.size()));
    } else {
      return input("offsets", given);
    }
  }
  // The first `count` items.
  template <class In>
  TEAMPRIM_DETAIL_FN auto input(const char* argument, const In& in, int count) const {
    require_sequence<In>();
    if (length(argument, in) < count)
      site(argument).stop("`$` has # items where # are needed.", length(argument, in), count);
    return input_window<Exec>(in, 0, count);
  }
  template <class Out>
  TEAMPRIM_DETAIL_FN auto output(const char* argument, const Out& out, int count) const {
    require_sequence<Out>();
    if (detail::length_of(out) < count)
      site(argument).stop("`$` has room for # items where # are needed.", detail::length_of(out),
                          count);
    return output_up_to(out, count);
  }
  // For results whose length depends on the data.
  template <class Out>
  TEAMPRIM_DETAIL_FN auto output_up_to(const Out& out, int most) const {
    require_sequence<Out>();
    return output_window<Exec>(
        out, 0, static_cast<int>(clamped<std::int64_t>(detail::length_of(out), 0, most)));
  }
  // For what is read and written.
  template <class View>
  TEAMPRIM_DETAIL_FN auto in_out(const char* argument, const View& view, int count) const {
    require_in_out<View>();
    return output(argument, view, count);
  }

  template <class Sequence>
  TEAMPRIM_DETAIL_FN auto length(const char* argument, const Sequence& sequence) const {
    require_sequence<Sequence>();
    const std::int64_t count = detail::length_of(sequence);
    if (static_cast<std::uint64_t>(count) > longest_row)
      site(argument).stop("`$` has a length of #, outside 0 to #.", count, longest_row);
    return static_cast<int>(count);
  }

  // Checks that the numbers up to `greatest` fit an output of indices.
  template <class Out>
  TEAMPRIM_DETAIL_FN void require_indices([[maybe_unused]] const char* argument, const Out& /*out*/,
                                          [[maybe_unused]] int greatest) const {
    using Index = ItemOr<Out, int>;
    if constexpr (is_integral_v<Index> && sizeof(Index) < sizeof(int)) {
      constexpr int most = KeyTraits<Index>::greatest();
      if (greatest > most)
        site(argument).stop("the items of `$` end at # but must hold #; use a wider type.", most,
                            greatest);
    }
  }

  TEAMPRIM_DETAIL_FN Site site(const char* argument) const { return {name, argument}; }

  const char* const name;

 private:
  const Scope& scope_;
};

// What a scan accumulates in: the output's item type. A plain sink has none, so there it is what
// `reduce` would take, if a tag lists that, or else what the first tag of the kind lists.
template <class Scope, template <class...> class Kind, class Out, class Plain, class... Key>
using Accumulated =
    ItemOr<Out, typename Scope::Tags::template accumulator<Kind, Kind<Key..., Plain>, Plain>>;

}  // namespace teamprim::detail
