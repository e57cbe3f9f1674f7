// Copies the items that indices name, from one array or sequence to another. An index outside its
// array aborts.
#pragma once

#include <teamprim/view/distinct.hpp>
#include <teamprim/view/move.hpp>

namespace teamprim {
namespace detail {

enum class Indexes { Source, Target };

template <class Array>
constexpr bool has_compound_items() {
  if constexpr (is_view_v<Array>) {
    return !has_dynamic_rank_v<Array> && rank_v<Array> > 1;
  } else {
    return is_along_v<Array> || is_array_list_v<Array>;
  }
}

// Whether items move as words. Otherwise a thread takes a whole one, and may convert it.
template <class Exec, class From, class To>
constexpr bool moves_words() {
  if constexpr (has_compound_items<From>() || has_compound_items<To>()) {
    return true;
  } else if constexpr (is_view_v<From> && is_view_v<To>) {
    using T = typename To::value_type;
    return std::is_same_v<std::remove_const_t<typename From::value_type>, T> &&
           ((!RunnerFor<Exec>::has_few_threads && WordTraits<T>::load_words > 1) ||
            (has_dynamic_rank_v<From> && has_dynamic_rank_v<To>));
  } else {
    return false;
  }
}

template <class Exec, class From, class To>
auto require_alike() {
  static_assert(!is_accessor_v<From> && !is_accessor_v<To>,
                "teamprim: an accessor goes with another, or with a sequence of its items.");
  require_array<Exec, Use::Read, From>();
  require_array<Exec, Use::Write, To>();
  if constexpr (!is_array_list_v<From> && !is_array_list_v<To>) {
    static_assert(
        std::is_same_v<std::remove_const_t<typename From::value_type>, typename To::value_type>,
        "teamprim: `from` and `to` need one element type, unless both have rank 1.");
  }
}

inline std::string shape_of_item(const Strided& array) {
  std::string text;
  for (int axis = 0; axis < array.rank; ++axis)
    text += std::to_string(array.axes[axis].extent) + " x ";
  return text + std::to_string(array.element_bytes) + " bytes";
}

template <class Call>
void require_same_items(const Call& call, const ArrayInfos& from, const ArrayInfos& to) {
  if (from.size() != to.size())
    call.refuse("`to` has ", to.size(), " arrays and `from` ", from.size(), ".");
  for (std::size_t i = 0; i < to.size(); ++i) {
    const Strided& a = from[i].layout;
    const Strided& b = to[i].layout;
    if (a.items.extent == 0 || b.items.extent == 0) continue;
    bool same = a.rank == b.rank && a.element_bytes == b.element_bytes;
    for (int axis = 0; same && axis < a.rank; ++axis)
      same = a.axes[axis].extent == b.axes[axis].extent;
    if (!same) {
      call.refuse(to.name(i), " has items of ", shape_of_item(b), ", and ", from.name(i), " of ",
                  shape_of_item(a), ".");
    }
    if (from[i].kind != to[i].kind)
      call.refuse(to.name(i), " and ", from.name(i), " have elements of different types.");
  }
}

template <Indexes Side, class Call, class Indices, class From, class To>
void move_words(const Call& call, const Indices& indices, const From& from, const To& to) {
  const ArrayInfos sources(call, "from", from);
  const ArrayInfos targets(call, "to", to);
  const Index64 count = indices.size();
  const ArrayInfos& indexed = Side == Indexes::Source ? sources : targets;
  const Index64 read = Side == Indexes::Source ? sources.shortest() : count;
  const Index64 written = Side == Indexes::Source ? count : targets.shortest();
  require_same_items(call, sources, targets);
  sources.require_items(call, larger(read, lesser<Index64>(count, 1)));
  targets.require_items(call, count);
  targets.require_writable(call, 0, written, indices);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Block own = targets[i].block(0, written);
    for (std::size_t j = 0; j < sources.size(); ++j) {
      if (own.overlaps(sources[j].block(0, read)))
        call.refuse(targets.name(i), " overlaps ", sources.name(j),
                    "; to reorder in place, use permute.");
    }
  }
  if (count == 0 || targets.size() == 0) return;
  call.launch([&](auto& runner) {
    const auto move_all = [&](const auto& to_items, const auto& from_items) {
      auto mover = detail::mover_of<Flow::Within>(to_items, from_items, count, to);
      for (std::size_t i = 0; i < targets.size(); ++i)
        mover.add_or_launch(runner, call.name(), targets[i].layout, sources[i].layout);
      mover.launch(runner, call.name());
    };
    const Inbounds inbounds{indexed.shortest(), runner.site("indices")};
    if constexpr (Side == Indexes::Source) {
      move_all(Unlisted{0}, detail::listed(indices, inbounds));
    } else {
      move_all(detail::listed(indices, detail::distinct(runner, indices, inbounds)), Unlisted{0});
    }
  });
}

template <Indexes Side, class Indices, class From, class To>
struct MoveItem {
  Indices indices;
  Inbounds check;
  From from;
  To to;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    const Index64 item = check(static_cast<Index64>(indices[i]));
    if (item >= 0)
      to.put(Side == Indexes::Source ? i : item, from[Side == Indexes::Source ? item : i]);
  }
};

// A scatter whose groups look for repeated indices.
template <class Indices, class From, class To>
struct ScatterItems {
  using Targets = Listed<Indices, Distinct>;
  static constexpr int threads = 256;
  static constexpr int batch = sizeof(ItemOf<From>) <= widest_access ? 4 : 1;
  static constexpr int range = threads * batch;
  static constexpr int window_at = range * size_v<Index64>;
  static constexpr int bytes = window_at + repeat_check_bytes<Targets>;
  Targets targets;
  From from;
  To to;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int part) const {
    const Index64 first = Index64{part} * range;
    const int count = count_from(first, targets.indices.size(), range);
    Items<ItemOf<From>, batch> x{};
    TEAMPRIM_DETAIL_UNROLL
    for (int i = 0; i < batch; ++i) {
      if (const int k = i * threads + g.rank(); k < count) x[i] = from[first + k];
    }
    // A thread stages the indices of its own items.
    const auto item =
        targets.template stage<batch>(g, reinterpret_cast<Index64*>(scratch), first, count);
    TEAMPRIM_DETAIL_UNROLL
    for (int i = 0; i < batch; ++i) {
      if (const int k = i * threads + g.rank(); k < count && item(k) >= 0) to.put(item(k), x[i]);
    }
    targets.check.note(g, scratch + window_at, targets.indices, first, item, count);
  }
};

template <Indexes Side, class Runner, class Indices, class Check, class From, class To>
void move_each(Runner& runner, const char* step, const Indices& indices, const Check& check,
               const From& from, const To& to) {
  if constexpr (std::is_same_v<Check, Distinct>) {
    using Scatter = ScatterItems<Indices, From, To>;
    runner.template each_group<Scatter::bytes, Scatter::threads>(
        step, ceil_div(indices.size(), Scatter::range), Scatter{{indices, check}, from, to});
  } else {
    runner.each(step, indices.size(), MoveItem<Side, Indices, From, To>{indices, check, from, to});
  }
}

template <class Array>
struct ReadAccessor {
  Array array;
  TEAMPRIM_DETAIL_FN auto operator()(Index64 i) const {
    return static_cast<typename Array::value_type>(array.get(i));
  }
};

// An accessor as an input or a sink.
template <Use For, class Array>
decltype(auto) as_sequence(const Array& array) {
  if constexpr (!is_accessor_v<Array>) {
    return array;
  } else if constexpr (For == Use::Read) {
    return teamprim::generate(array.size, ReadAccessor<Array>{array});
  } else {
    return teamprim::sink<typename Array::value_type>(array.size, array.set);
  }
}

template <Indexes Side, class Call, class Indices, class From, class To>
void move_whole_items(const Call& call, const Indices& indices, const From& from, const To& to) {
  constexpr bool gathers = Side == Indexes::Source;
  const Index64 count = indices.size();
  const auto source = gathers ? call.input("from", from) : call.input("from", from, count);
  const auto target = call.output("to", to, gathers ? count : larger(count, call.length("to", to)));
  call.require_apart(target, source, indices);
  call.launch([&](auto& runner) {
    auto checked = call.template fitted<ItemOf<decltype(source)>>(runner, target, "from");
    const Inbounds inbounds{gathers ? source.size() : target.size(), runner.site("indices")};
    if constexpr (gathers) {
      move_each<Side>(runner, call.name(), indices, inbounds, source, checked);
    } else {
      move_each<Side>(runner, call.name(), indices, detail::distinct(runner, indices, inbounds),
                      source, checked);
    }
  });
}

template <Indexes Side, class Scope, class Indices, class From, class To>
void move_indexed(const Scope& s, const char* name, const Indices& indices, const From& from,
                  const To& to) {
  const auto call = view_call(s, name);
  const auto list = call.input("indices", indices);
  static_assert(is_integral_v<ItemOf<decltype(list)>>, "teamprim: indices are integers.");
  if constexpr (moves_words<typename Scope::execution_space, From, To>()) {
    require_alike<typename Scope::execution_space, From, To>();
    move_words<Side>(call, list, from, to);
  } else {
    move_whole_items<Side>(call, list, detail::as_sequence<Use::Read>(from),
                           detail::as_sequence<Use::Write>(to));
  }
}

}  // namespace detail

/// to(i) = from(indices(i)), for i below indices.size(). Indices may repeat. Both are sequences, or
/// arrays with items of one shape and element type.
template <class Scope, class Indices, class From, class To, detail::ForViews<Scope> = 0>
void gather(const Scope& s, const Indices& indices, const From& from, const To& to) {
  detail::move_indexed<detail::Indexes::Source>(s, "gather", indices, from, to);
}

/// to(indices(i)) = from(i), likewise. An index that is listed twice aborts.
template <class Scope, class Indices, class From, class To, detail::ForViews<Scope> = 0>
void scatter(const Scope& s, const Indices& indices, const From& from, const To& to) {
  detail::move_indexed<detail::Indexes::Target>(s, "scatter", indices, from, to);
}

}  // namespace teamprim
