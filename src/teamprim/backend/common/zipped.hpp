// Keys and values as one sequence, so that a selection can move both.
#pragma once

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>

namespace teamprim::detail {

template <class Key, class Value>
struct KeyValue {
  Key key;
  Value value;
};

template <class Keys, class Values>
struct Zipped {
  using value_type = KeyValue<ItemOf<Keys>, ItemOf<Values>>;
  Keys keys;
  Values values;

  TEAMPRIM_DETAIL_FN auto size() const { return keys.size(); }
  template <class Index>
  TEAMPRIM_DETAIL_FN value_type operator[](Index i) const {
    return {keys[i], values[i]};
  }
  TEAMPRIM_DETAIL_FN Zipped sub(Index64 first, Index64 length) const {
    return {keys.sub(first, length), values.sub(first, length)};
  }
  TEAMPRIM_DETAIL_FN auto window(Index64 first, int length) const {
    return Zipped<decltype(keys.window(first, length)), decltype(values.window(first, length))>{
        keys.window(first, length), values.window(first, length)};
  }
};

template <class Keys, class Values>
inline constexpr bool lies_in_memory_v<Zipped<Keys, Values>> =
    lies_in_memory_v<Keys> || lies_in_memory_v<Values>;

// The output for such items. Each side takes as many as fit.
template <class Keys, class Values>
struct Unzipped {
  Keys keys;
  Values values;

  TEAMPRIM_DETAIL_FN auto size() const { return larger(keys.size(), values.size()); }
  template <class Index, class Item>
  TEAMPRIM_DETAIL_FN void put(Index i, const Item& item) const {
    if (i < keys.size()) keys.put(i, item.key);
    if (i < values.size()) values.put(i, item.value);
  }
};

template <class Equal>
struct KeysEqual {
  Equal equal;

  template <class Item>
  TEAMPRIM_DETAIL_FN bool operator()(const Item& a, const Item& b) const {
    return static_cast<bool>(equal(a.key, b.key));
  }
};

}  // namespace teamprim::detail
