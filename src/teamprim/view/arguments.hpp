// Checks the arguments of a whole-View call before anything runs, and turns them into long
// sequences.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <teamprim/backend/view_dispatch.hpp>
#include <teamprim/view/overlap.hpp>

namespace teamprim::detail {

template <class T>
constexpr bool is_table() {
  if constexpr (is_view_v<T>) {
    return rank_v<T> == 2;
  } else {
    return false;
  }
}

template <class Exec>
class ViewArguments {
 public:
  explicit ViewArguments(const char* name) : name_(name) {}

  const char* name() const { return name_; }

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
    static_assert(is_sequence_v<Sequence>,
                  "teamprim: this argument is a View of rank 1, a lazy sequence or a sink.");
    if (detail::length_of(sequence) < 0)
      refuse("the length ", detail::length_of(sequence), " is negative.");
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
    if (length(in) < count)
      refuse("an input has ", length(in), " items where ", count, " are needed.");
    return noted(whole_of(in, input_window<Exec>(in, 0, 0), count));
  }
  template <class Out>
  auto output(const Out& out, Index64 count) const {
    if (length(out) < count)
      refuse("an output has room for ", length(out), " items where ", count, " are needed.");
    return output_up_to(out, count);
  }
  // For results whose length depends on the data.
  template <class Out>
  auto output_up_to(const Out& out, Index64 most) const {
    return noted(whole_of(out, output_window<Exec>(out, 0, 0), lesser(length(out), most)));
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
    static_assert(is_item_v<typename View::value_type>,
                  "teamprim: items must be trivially copyable.");
    return output(view, count);
  }

  template <class Out, class... Others>
  void require_apart(const Out& out, const Others&... others) const {
    if ((overlaps(out, others) || ...))
      refuse("an output overlaps another argument; give it memory of its own.");
  }
  // For the calls that work in place. Returns whether this one does.
  template <class In, class Out>
  bool in_place_or_apart([[maybe_unused]] const In& in, [[maybe_unused]] const Out& out) const {
    if constexpr (is_span_v<In> && is_span_v<Out>) {
      if (footprint(in).coincides(footprint(out))) return true;
    }
    if (overlaps(in, out))
      refuse(
          "out overlaps in; it must start where in does, with the same stride and item size, or "
          "lie apart.");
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
        refuse("Bits{", order.begin, ", ", order.end,
               "} needs 0 <= begin <= end <= ", 8 * size_v<Key>, ".");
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

  // For the View of into().
  template <class T>
  void require_own_memory(const LongSpan<T>& place) const {
    for (const Block& argument : arguments_) {
      if (overlaps(place, argument))
        refuse("the View of into() overlaps another argument; give it memory of its own.");
    }
  }

 private:
  template <class T, class Op, class Init>
  void require_operand([[maybe_unused]] const Init& init) const {
    if constexpr (must_fit_v<Init, T, Op>) {
      if (!detail::fits<T>(init)) refuse("init = ", init, " does not fit the accumulator's type.");
    }
  }

  template <class Source, class T, bool Contiguous>
  static LongSpan<T, Contiguous> whole_of(const Source& /*view*/, const Span<T, Contiguous>& span,
                                          Index64 count) {
    return {span.data, count, span.step};
  }
  template <class Lazy>
  static LongLazy<Lazy> whole_of(const Lazy& lazy, const LazyWindow<Lazy>& /*window*/,
                                 Index64 count) {
    return {lazy, count};
  }

  template <class A, class B>
  static bool overlaps(const A& a, const B& b) {
    return detail::block_of(a).overlaps(detail::block_of(b));
  }

  // No sum of lengths, and no number of bytes that follows from one, can overflow.
  static constexpr Index64 longest_input = Index64{1} << 56;

  const char* name_;
  mutable std::array<Block, 6> arguments_;
  mutable std::size_t noted_ = 0;
};

}  // namespace teamprim::detail
