// The arrays of particle data: a View of any rank and layout, `along` another axis than its first,
// an accessor, or a list that is filled at run time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include <teamprim/view/arguments.hpp>

namespace teamprim {

template <class Exec>
class ArrayList;

namespace detail {
namespace inert {

template <class View>
struct Along {
  using value_type = typename View::value_type;
  int axis;
  View view;
};

template <class T, class Get, class Set>
struct Accessor {
  using value_type = T;
  std::int64_t size;
  Get get;
  Set set;
};

}  // namespace inert
using inert::Accessor;
using inert::Along;

template <class T>
inline constexpr bool is_along_v = false;
template <class View>
inline constexpr bool is_along_v<Along<View>> = true;

template <class T>
inline constexpr bool is_accessor_v = false;
template <class T, class Get, class Set>
inline constexpr bool is_accessor_v<Accessor<T, Get, Set>> = true;

template <class T>
inline constexpr bool is_array_list_v = false;
template <class Exec>
inline constexpr bool is_array_list_v<ArrayList<Exec>> = true;

enum class Use { Read, Write };

// What is left of an element's type at run time, beside its size.
enum class ElementKind { Signed, Unsigned, Floating, Other };

template <class T>
inline constexpr ElementKind element_kind_v = is_floating_v<T>    ? ElementKind::Floating
                                              : !is_integral_v<T> ? ElementKind::Other
                                              : is_signed_v<T>    ? ElementKind::Signed
                                                                  : ElementKind::Unsigned;

// One array of a call. An accessor has no address, and one element to an item.
struct ArrayInfo {
  static constexpr int in_memory = -1;
  Strided layout;
  ElementKind kind;
  bool is_const;
  Named named;
  int accessor = in_memory;  // its number among the call's accessors

  Block block(Index64 first, Index64 count) const {
    return accessor == in_memory ? Block(layout, first, count) : Block();
  }
};

// Exec is void where nothing is accessed.
template <class Exec, Use For, class Array>
auto require_array() {
  if constexpr (is_along_v<Array>) {
    require_array<Exec, For, decltype(Array::view)>();
  } else if constexpr (is_array_list_v<Array>) {
    if constexpr (!std::is_void_v<Exec>) {
      static_assert(
          can_access_v<Exec, typename Array::execution_space::memory_space>,
          "teamprim: this ArrayList is for memory that the execution space cannot access.");
    }
  } else if constexpr (!is_accessor_v<Array>) {
    refuse_look_alikes<Array>();
    static_assert(is_view_v<Array>,
                  "teamprim: an array is a View, along(axis, view), an accessor or an ArrayList.");
    static_assert(rank_v<Array> > 0, "teamprim: an array has an axis; this View has rank 0.");
    static_assert(For == Use::Read || !std::is_const_v<typename Array::value_type>,
                  "teamprim: an output cannot be const.");
    if constexpr (!std::is_void_v<Exec>) {
      static_assert(can_access_v<Exec, typename Array::memory_space>,
                    "teamprim: this View lies in memory that the execution space cannot access.");
    }
    require_item<std::remove_const_t<typename Array::value_type>>();
  }
}

template <class Call, class View>
ArrayInfo info_of(const Call& call, const char* argument, const View& view, int axis = 0) {
  using T = typename View::value_type;
  const Named named(argument, view);
  const int rank = detail::rank_of(view);
  if (axis < 0 || (axis >= rank && !(has_dynamic_rank_v<View> && view.data() == nullptr)))
    call.refuse(named, " has rank ", rank, ", and so no axis ", axis, "; axes count from 0.");
  return {detail::strided_of(view, axis), element_kind_v<std::remove_const_t<T>>,
          std::is_const_v<T>, named};
}

template <class Call, class View>
ArrayInfo info_of(const Call& call, const char* argument, const Along<View>& array) {
  return detail::info_of(call, argument, array.view, array.axis);
}

// The arrays that one argument, or one pack of them, stands for. It refers to the arguments.
class ArrayInfos {
 public:
  template <class Call, class... Arrays>
  ArrayInfos(const Call& call, const char* argument, const Arrays&... arrays) {
    all_.reserve(sizeof...(Arrays));
    (add(call, argument, arrays), ...);
  }

  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }
  std::size_t size() const { return all_.size(); }
  const ArrayInfo& operator[](std::size_t i) const { return all_[i]; }

  void drop_empty() {
    const auto is_empty = [](const ArrayInfo& array) { return array.layout.items.extent == 0; };
    all_.erase(std::remove_if(all_.begin(), all_.end(), is_empty), all_.end());
  }

  std::string name(std::size_t i) const {
    return (size() > 1 ? "array " + std::to_string(i + 1) + " of " : "") + all_[i].named.text();
  }

  Index64 item_bytes() const {
    Index64 bytes = 0;
    for (const ArrayInfo& array : all_) bytes += array.layout.item_bytes();
    return bytes;
  }

  // The number of items that all of them have.
  Index64 shortest() const {
    Index64 items = longest_input;
    for (const ArrayInfo& array : all_) items = lesser(items, array.layout.items.extent);
    return items;
  }

  template <class Call>
  void require_items(const Call& call, Index64 count) const {
    for (std::size_t i = 0; i < size(); ++i) {
      if (const Index64 has = all_[i].layout.items.extent; has < count)
        call.refuse(name(i), " has ", has, " items where ", count, " are needed.");
    }
  }

  template <class Call>
  void require_apart(const Call& call, Index64 first, Index64 count, const Named& other,
                     const Block& of_other) const {
    for (std::size_t i = 0; i < size(); ++i) {
      if (all_[i].block(first, count).overlaps(of_other))
        call.refuse(name(i), " overlaps ", other, "; give it memory of its own.");
    }
  }

  // Items [first, first + count) exist, and can be written without changing each other or `input`.
  template <class Call, class Input>
  void require_writable(const Call& call, Index64 first, Index64 count, const Input& input) const {
    require_items(call, first + count);
    require_apart(call, first, count, call.name_of_input(input), detail::block_of(input));
    for (std::size_t i = 0; i < size(); ++i) {
      if (all_[i].is_const) call.refuse(name(i), " is const, and cannot be written.");
      const Block own = all_[i].block(first, count);
      if (own.overlaps_itself()) call.refuse("the elements of ", name(i), " overlap.");
      for (std::size_t other = 0; other < i; ++other) {
        if (own.overlaps(all_[other].block(first, count)))
          call.refuse(name(i), " overlaps array ", other + 1, ".");
      }
    }
  }

 private:
  template <class Call, class Array>
  void add(const Call& call, const char* argument, const Array& array) {
    if constexpr (is_array_list_v<Array>) {
      for (const auto& member : array.members_) {
        all_.push_back(member.info);
        all_.back().named = Named(argument, member.label);
      }
    } else if constexpr (is_accessor_v<Array>) {
      const Named named(argument, array);
      if (array.size < 0) call.refuse("the length ", array.size, " is negative, in ", named, ".");
      all_.push_back({{nullptr, {array.size, 0}, size_v<typename Array::value_type>},
                      ElementKind::Other,
                      /*is_const=*/false,
                      named,
                      accessors_++});
    } else {
      all_.push_back(detail::info_of(call, argument, array));
    }
  }

  std::vector<ArrayInfo> all_;
  int accessors_ = 0;
};

}  // namespace detail

/// Arrays whose number and types are only known at run time. It holds on to its Views, as a copy of
/// each would, so fill it anew after one of them has been resized.
template <class Exec = Kokkos::DefaultExecutionSpace>
class ArrayList {
 public:
  using execution_space = Exec;

  /// Appends a View, or along(axis, view).
  template <class Array>
  void add(const Array& array) {
    static_assert(
        !detail::is_accessor_v<Array> && !detail::is_array_list_v<Array>,
        "teamprim: an ArrayList holds Views; pass an accessor or another list beside it.");
    detail::require_array<Exec, detail::Use::Read, Array>();
    const auto info = detail::info_of(detail::ViewArguments<Exec>("ArrayList::add"), "view", array);
    members_.push_back({info, info.named.label(), std::make_shared<Array>(array)});
  }

  std::size_t size() const { return members_.size(); }
  void clear() { members_.clear(); }

 private:
  friend class detail::ArrayInfos;

  struct Member {
    detail::ArrayInfo info;
    std::string label;
    std::shared_ptr<void> view;
  };
  std::vector<Member> members_;
};

namespace calls {

/// The array whose items are what one index along this axis of the View selects.
template <class View>
auto along(int axis, const View& view) {
  detail::refuse_look_alikes<View>();
  static_assert(detail::is_view_v<View>, "teamprim: along takes an axis and a View.");
  return detail::Along<View>{axis, view};
}

/// The array of n items that get(i) reads and set(i, item) writes, in kernels.
template <class T, class Get, class Set>
auto accessor(std::int64_t n, const Get& get, const Set& set) {
  detail::require_item<T>();
  static_assert(detail::takes<Get, std::int64_t>(),
                "teamprim: the first functor of an accessor takes a position.");
  static_assert(detail::takes<Set, std::int64_t, const T&>(),
                "teamprim: the second functor of an accessor takes a position and an item.");
  return detail::Accessor<T, Get, Set>{n, get, set};
}

}  // namespace calls

}  // namespace teamprim
