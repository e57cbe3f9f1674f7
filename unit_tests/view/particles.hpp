// Arrays of every kind for the calls that move items, with a model of each on the host.

#pragma once

#include <cstring>

#include "view/trial.hpp"

namespace view_test {

/// Elements at evenly spaced places along each axis.
struct Model {
  vector<int> extents, strides;
  int axis;
  int element_bytes;
  vector<char> bytes = {};

  /// The places of an item's elements, with the last index fastest.
  vector<int> places(int item) const {
    vector<int> all{item * strides[axis]};
    for (int other = 0; other < size_of(extents); ++other) {
      if (other == axis) continue;
      vector<int> finer;
      for (const int place : all) {
        for (int i = 0; i < extents[other]; ++i) finer.push_back(place + i * strides[other]);
      }
      all = finer;
    }
    return all;
  }
};

/// The same items of several models.
class Models {
 public:
  Models(Random& random, vector<Model> models) : all(std::move(models)) {
    for (Model& model : all) {
      int span = 1;
      for (int axis = 0; axis < size_of(model.extents); ++axis)
        span += std::max(model.extents[axis] - 1, 0) * model.strides[axis];
      model.bytes = random.items<char>(span * model.element_bytes);
    }
  }

  vector<char> record(int item) const {
    vector<char> bytes;
    for (const Model& model : all) {
      for (const int place : model.places(item)) {
        const char* const element = &model.bytes[std::size_t{1} * place * model.element_bytes];
        bytes.insert(bytes.end(), element, element + model.element_bytes);
      }
    }
    return bytes;
  }

  void set(int item, const vector<char>& record) {
    const char* next = record.data();
    for (Model& model : all) {
      for (const int place : model.places(item)) {
        std::memcpy(&model.bytes[std::size_t{1} * place * model.element_bytes], next,
                    static_cast<std::size_t>(model.element_bytes));
        next += model.element_bytes;
      }
    }
  }

  /// The memory of model i, which must end as it is in `after`.
  template <class T, class Exec>
  T* memory(Trial<Exec>& t, int i, const Models& after) const {
    const auto typed = [](const vector<char>& bytes) {
      vector<T> elements(bytes.size() / sizeof(T), junk<T>());
      std::memcpy(static_cast<void*>(elements.data()), bytes.data(), bytes.size());
      return elements;
    };
    return t.in_out(typed(all[i].bytes), typed(after.all[i].bytes)).data();
  }

  vector<Model> all;
};

/// Every other Triple of some memory.
struct EveryOther {
  Triple* triples;
  KOKKOS_FUNCTION Triple operator()(int i) const { return triples[2 * i]; }
  KOKKOS_FUNCTION void operator()(int i, const Triple& item) const { triples[2 * i] = item; }
};

using Wide = Words<std::uint64_t, 12>;

/// What `with_arrays` passes: 3 + 24 + 12 + 24 + 12 + 96 + 16 bytes to an item.
inline Models mixed_models(Random& random, int n) {
  return {random,
          {{{n}, {1}, 0, 3},
           {{n, 2, 3}, {1, n, 2 * n}, 0, 4},
           {{n}, {2}, 0, 12},
           {{3, n}, {n, 1}, 1, 8},
           {{2, n, 3}, {1, 9, 3}, 1, 2},
           {{n}, {1}, 0, 96},
           {{n, 2, 2}, {4, 2, 1}, 0, 4}}};
}
inline constexpr int mixed_bytes = 187;

/// Returns a function that calls f with two Views, an accessor, `along` and a list of three.
template <class Exec>
auto with_arrays(Trial<Exec>& t, const Models& before, const Models& after) {
  using Memory = typename Exec::memory_space;
  using Kokkos::LayoutLeft, Kokkos::LayoutRight, Kokkos::LayoutStride, Kokkos::View;
  const int n = before.all[0].extents[0];
  const View<Tiny*, Memory> tiny(before.memory<Tiny>(t, 0, after), n);
  const View<int***, LayoutLeft, Memory> left(before.memory<int>(t, 1, after), n, 2, 3);
  const EveryOther triples{before.memory<Triple>(t, 2, after)};
  const View<int64_t**, LayoutRight, Memory> custom(before.memory<int64_t>(t, 3, after), 3, n);
  tp::ArrayList<Exec> list;
  list.add(tp::along(1, View<short***, LayoutStride, Memory>(before.memory<short>(t, 4, after),
                                                             LayoutStride(2, 1, n, 9, 3, 3))));
  list.add(View<Wide*, Memory>(before.memory<Wide>(t, 5, after), n));
  list.add(View<int* [2][2], LayoutRight, Memory>(before.memory<int>(t, 6, after), n));
  return [=](const auto& f) {
    return f(tiny, left, tp::accessor<Triple>(n, triples, triples), tp::along(1, custom), list);
  };
}

/// The sources that fill_holes plans.
inline vector<int> hole_sources(const vector<int>& removed, int n) {
  vector<bool> gone(static_cast<std::size_t>(n), false);
  for (const int position : removed) gone[position] = true;
  const int left = n - size_of(removed);
  vector<int> sources;
  int next = left;
  for (const int position : removed) {
    while (position < left && gone[next]) ++next;
    sources.push_back(position < left ? next++ : -1);
  }
  return sources;
}

}  // namespace view_test
