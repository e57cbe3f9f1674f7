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

// No sum of lengths, and no number of bytes that follows from one, can overflow.
inline constexpr Index64 longest_input = Index64{1} << 56;

template <class T>
constexpr bool is_table() {
  if constexpr (is_view_v<T>) {
    return !has_dynamic_rank_v<T> && rank_v<T> == 2;
  } else {
    return false;
  }
}

// An argument as a message names it. It refers to the argument, and asks for the label only then.
class Named {
 public:
  Named() = default;
  template <class Argument>
  Named(const char* name, const Argument& argument)
      : name_(name), argument_(&argument), label_(&label_of<Argument>) {}

  std::string label() const { return label_(argument_); }
  std::string text() const {
    const std::string own = label();
    return std::string("`") + name_ + "`" + (own.empty() ? "" : " (the View \"" + own + "\")");
  }

 private:
  template <class Argument>
  static std::string label_of([[maybe_unused]] const void* argument) {
    if constexpr (is_view_v<Argument>) {
      return static_cast<const Argument*>(argument)->label();
    } else if constexpr (is_flat_v<Argument>) {
      return static_cast<const Argument*>(argument)->view.label();
    } else if constexpr (std::is_same_v<Argument, std::string>) {
      return *static_cast<const std::string*>(argument);
    } else {
      return "";
    }
  }

  const char* name_ = "an argument";
  const void* argument_ = nullptr;
  std::string (*label_)(const void*) = &label_of<void*>;
};

template <class Exec>
class ViewArguments {
 public:
  explicit ViewArguments(const char* name) : name_(name) {}

  const char* name() const { return name_; }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    std::string text = std::string("teamprim::") + name_ + ": ";
    const auto append = [&](const auto& part) {
      using Part = std::decay_t<decltype(part)>;
      if constexpr (is_int128_v<Part>) {
        text += std::to_string(shown(part));
      } else if constexpr (is_arithmetic_v<Part>) {
        text += std::to_string(part);
      } else if constexpr (std::is_same_v<Part, Named>) {
        text += part.text();
      } else {
        text += part;
      }
    };
    (append(parts), ...);
    throw std::invalid_argument(text);
  }

  template <class View>
  void require_rank(const char* argument, const View& view, int rank) const {
    if (!detail::has_rank(view, rank)) {
      refuse(Named(argument, view), " has rank ", detail::rank_of(view), " where ", rank,
             " is needed", rank == 1 ? "; pass tp::flat(view) for all its items." : ".");
    }
  }

  template <class Sequence>
  auto length(const char* argument, const Sequence& sequence) const {
    require_sequence<Sequence>();
    if constexpr (has_dynamic_rank_v<Sequence>) require_rank(argument, sequence, 1);
    const Index64 count = detail::length_of(sequence);
    if (count < 0)
      refuse("the length ", count, " is negative, in ", Named(argument, sequence), ".");
    return count;
  }
  template <class In>
  auto input(const char* argument, const In& in) const {
    const Index64 count = length(argument, in);
    if (count > longest_input) {
      refuse("the length ", count, " is more than the ", longest_input, " possible, in ",
             Named(argument, in), ".");
    }
    return input(argument, in, count);
  }
  // What gives the segments of a call.
  template <class Offsets>
  auto offsets(const char* argument, const Offsets& given) const {
    if constexpr (is_gapped_v<Offsets>) {
      const auto begins = input("begins", given.begins);
      return detail::bounds_of(begins, input("ends", given.ends, begins.size()));
    } else {
      return input(argument, given);
    }
  }
  // The first `count` items.
  template <class In>
  auto input(const char* argument, const In& in, Index64 count) const {
    if (const Index64 has = length(argument, in); has < count)
      refuse(Named(argument, in), " has ", has, " items where ", count, " are needed.");
    return noted({argument, in}, whole_of(in, input_window<Exec>(in, 0, 0), count));
  }
  template <class Out>
  auto output(const char* argument, const Out& out, Index64 count) const {
    if (const Index64 room = length(argument, out); room < count)
      refuse(Named(argument, out), " has room for ", room, " items where ", count, " are needed.");
    return output_up_to(argument, out, count);
  }
  // For results whose length depends on the data.
  template <class Out>
  auto output_up_to(const char* argument, const Out& out, Index64 most) const {
    const Index64 count = lesser(length(argument, out), most);
    return noted({argument, out}, whole_of(out, output_window<Exec>(out, 0, 0), count));
  }
  // For what is read and written.
  template <class View>
  auto in_out(const char* argument, const View& view, Index64 count) const {
    require_in_out<View>();
    return output(argument, view, count);
  }

  // Keeps the memory of an argument, to name it later and to keep the View of into() out of it.
  template <class Window>
  Window noted(const Named& named, const Window& window) const {
    arguments_.at(noted_++) = {named, detail::block_of(window)};
    return window;
  }
  // The argument that a window came from. Outputs are noted after the inputs that they may equal.
  template <class Window>
  Named name_of_output(const Window& out) const {
    const Block block = detail::block_of(out);
    for (std::size_t i = noted_; i-- > 0;) {
      if (arguments_[i].block == block) return arguments_[i].named;
    }
    return {};
  }
  template <class Window>
  Named name_of_input(const Window& in) const {
    const Block block = detail::block_of(in);
    for (std::size_t i = 0; i < noted_; ++i) {
      if (arguments_[i].block == block) return arguments_[i].named;
    }
    return {};
  }

  template <class Out, class... Others>
  void require_apart(const Out& out, const Others&... others) const {
    const auto check = [&](const auto& other) {
      if constexpr (has_gaps_v<std::decay_t<decltype(other)>>) {
        require_apart(out, other.begins, other.ends);
      } else if (overlaps(out, other)) {
        refuse(name_of_output(out), " overlaps ", name_of_input(other),
               "; give it memory of its own.");
      }
    };
    (check(others), ...);
  }
  // For the calls that work in place. Returns whether this one does.
  template <class In, class Out>
  bool in_place_or_apart(const In& in, const Out& out) const {
    if constexpr (lies_in_memory_v<In> && lies_in_memory_v<Out>) {
      if (detail::coincide(in, out)) return true;
    }
    if (overlaps(in, out)) {
      refuse(name_of_output(out), " overlaps ", name_of_input(in),
             "; it must start where that does, with the same stride and item size, or lie apart.");
    }
    return false;
  }
  // The same for an output whose length depends on the data. The items that did not fit would be
  // gone before a second call could find them.
  template <class In, class Out>
  bool compacts_in_place(const In& in, const Out& out) const {
    const bool in_place = in_place_or_apart(in, out) && out.size() > 0;
    if (in_place && out.size() < in.size()) {
      refuse("in place, ", name_of_output(out), " has room for ", out.size(),
             " items but needs as many as its input has, ", in.size(), ".");
    }
    return in_place;
  }
  // For keys and values that are compacted together: each output is its own input, or lies apart.
  template <class Keys, class Values, class KeysOut, class ValuesOut>
  Placement placement_of_pairs(const Keys& keys, const Values& values, const KeysOut& keys_out,
                               const ValuesOut& values_out) const {
    require_apart(keys_out, values);
    require_apart(values_out, keys, keys_out);
    const bool of_keys = compacts_in_place(keys, keys_out);
    return compacts_in_place(values, values_out) || of_keys ? Placement::InPlace : Placement::Apart;
  }
  // Checks that the numbers up to `greatest` fit an output of indices.
  template <class Index>
  void require_index_type(const Named& named, Index64 greatest) const {
    static_assert(is_integral_v<Index>, "teamprim: indices, offsets and counts are integers.");
    if (detail::number_less(KeyTraits<Index>::greatest(), greatest)) {
      refuse("the items of ", named, " end at ", KeyTraits<Index>::greatest(), " but must hold ",
             greatest, "; use a wider type.");
    }
  }
  template <class Out>
  void require_indices(const Out& out, Index64 greatest) const {
    require_index_type<ItemOr<Out, Index64>>(name_of_output(out), greatest);
  }
  template <class Key, class Order>
  auto require_order(const Order& order) const {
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
    for (const Noted& argument : arguments_) {
      if (overlaps(place, argument.block))
        refuse("the View of into() overlaps ", argument.named, "; give it memory of its own.");
    }
  }

 private:
  struct Noted {
    Named named;
    Block block;
  };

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
  template <class Source, class T, int Rank>
  static FlatSpan<T, Rank, Index64> whole_of(const Source& /*flat*/, const FlatSpan<T, Rank>& span,
                                             Index64 count) {
    return {span.data, span.axes, 0, count};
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

  const char* name_;
  mutable std::array<Noted, 6> arguments_;
  mutable std::size_t noted_ = 0;
};

}  // namespace teamprim::detail
