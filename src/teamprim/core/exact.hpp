// Sums of floats that are rounded once, and so have the same bits in any order and on any machine.
#pragma once

#include <cstdint>
#include <type_traits>

#include <teamprim/core/inside.hpp>
#include <teamprim/core/superaccumulator.hpp>

namespace teamprim {

/// An operator on float and double: the true sum, rounded once to nearest even. Nothing overflows
/// on the way. A NaN, or infinities of both signs, give one quiet NaN, and a zero sum is +0.
struct ExactSum {};

/// A sum that has not been rounded yet. It starts at zero, and is an array of std::int64_t: adding
/// up to 2^20 of them word by word, as MPI_SUM does, gives their sum.
template <class T>
class Exact {
  static_assert(detail::is_summable_v<T>, "teamprim: Exact<T> takes float or double.");
  using Format = detail::Superaccumulator<T>;

 public:
  TEAMPRIM_DETAIL_FN Exact& operator+=(T x) {
    Format::spread(x, [this](int word, std::int64_t amount) { items_[word] += amount; });
    return counted(1);
  }

  TEAMPRIM_DETAIL_FN Exact& operator+=(const Exact& other) {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int word = 0; word < Format::words; ++word) items_[word] += other.items_[word];
    return counted(other.additions_ + 1);
  }

  TEAMPRIM_DETAIL_FN T value() const { return Format::template rounded<T>(items_); }

 private:
  friend struct detail::Inside;

  TEAMPRIM_DETAIL_FN Exact& counted(std::int64_t more) {
    if ((additions_ += more) >= 1 << 10) {
      Format::carry(items_);
      additions_ = 0;
    }
    return *this;
  }

  std::int64_t items_[Format::words] = {};
  std::int64_t additions_ = 0;  // since the last carry; no word is above (additions_ + 1) * 2^32
};

namespace detail {

template <class T>
inline constexpr bool is_exact_v = false;
template <class T>
inline constexpr bool is_exact_v<Exact<T>> = true;

// The format in which items and an `init` add up, for a result of type To, or void for their own.
template <class To, class Item, class Init = Item>
struct ExactFormat {
  using type = std::conditional_t<std::is_same_v<Item, float> && !std::is_same_v<Init, double>,
                                  float, double>;
};
template <class T, class Item, class Init>
struct ExactFormat<Exact<T>, Item, Init> {
  using type = T;
};

template <class To, class Item, class Init = Item>
TEAMPRIM_DETAIL_FN constexpr auto require_exact() {
  static_assert(is_summable_v<Item> && (is_summable_v<Init> || is_integral_v<Init>),
                "teamprim: ExactSum adds items of float or double; convert others with generate.");
  static_assert(std::is_void_v<To> || is_summable_v<To> || is_exact_v<To>,
                "teamprim: the result of ExactSum is a float, a double or an Exact of one.");
  static_assert(!std::is_same_v<To, Exact<float>> ||
                    std::is_same_v<typename ExactFormat<void, Item, Init>::type, float>,
                "teamprim: a sum of doubles does not fit Exact<float>; use Exact<double>.");
}

template <class Op>
TEAMPRIM_DETAIL_FN constexpr auto refuse_exact_sum() {
  static_assert(!std::is_same_v<Op, ExactSum>,
                "teamprim: ExactSum is for reduce, and at view scope for segmented_reduce, "
                "reduce_by_key, histogram and scatter_add.");
}

// An `init` as an item of a sum in T. A float stays one, since a conversion may flush it to zero.
template <class T, class Init = T>
TEAMPRIM_DETAIL_FN auto exact_init(const Init& init = Init{}) {
  return static_cast<std::conditional_t<is_summable_v<Init>, Init, T>>(init);
}

// The words of a sum in T, as a result.
template <class To, class T>
TEAMPRIM_DETAIL_FN To exact_result(const std::int64_t* words) {
  if constexpr (is_exact_v<To>) {
    To sum;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int i = 0; i < Superaccumulator<T>::words; ++i) Inside::items(sum)[i] = words[i];
    Superaccumulator<T>::carry(Inside::items(sum));
    return sum;
  } else {
    return Superaccumulator<T>::template rounded<To>(words);
  }
}

}  // namespace detail
}  // namespace teamprim
