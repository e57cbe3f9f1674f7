#include "team/harness.hpp"

#include <cstring>

namespace team_test {
namespace {

using Kind = Case::Kind;

// Sanitized and unoptimised, the simulator would take minutes over every shape.
#ifdef TEAMPRIM_TEST_ASAN
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

// The memory of a launch before and after it. Half the arguments start one to three items past a
// 64-byte boundary.
class Images {
 public:
  Images(const Cases& cases, Random& random) : cases_(cases), before_(gap, 0) {
    for (const Case& one : cases) {
      for (const Case::Argument& argument : one.arguments) {
        if (argument.kind == Kind::alias) {
          places_.push_back({places_.back().offset, argument.count, argument.stride});
          continue;
        }
        const int item = argument.after.item_bytes;
        const int offset =
            (size_of(before_) / gap + 2) * gap + std::max(0, random.below(6) - 2) * item;
        places_.push_back({offset, argument.count, argument.stride});
        before_.resize(offset + covered(argument) * argument.stride * item + gap, junk_byte);
        write(before_, places_.back(), argument.before);
      }
    }
    after_ = before_;
    for_each([&](const Case&, const Case::Argument& argument, const Place& place) {
      write(after_, place, argument.after);
    });
  }

  const vector<unsigned char>& before() const { return before_; }
  const vector<Place>& places() const { return places_; }

  testing::AssertionResult match(const vector<unsigned char>& actual, bool first_run) {
    auto verdict = testing::AssertionSuccess();
    for_each([&](const Case& one, const Case::Argument& argument, const Place& place) {
      if (!verdict) return;
      const Items is = read(actual, place, argument);
      if (argument.kind == Kind::repeatable && first_run) write(after_, place, is);
      const Items should = read(after_, place, argument);
      verdict = same_items(is.bytes.data(), is.size(), should.bytes.data(), should.size(),
                           is.item_bytes, is.text);
      if (argument.kind == Kind::repeatable &&
          is.bytes.find(std::string(is.item_bytes, junk_byte)) != is.bytes.npos) {
        verdict = testing::AssertionFailure() << "an item was not written";
      }
      if (!verdict) {
        verdict << " in argument " << &argument - one.arguments.data() << " of the case '"
                << one.name << "' of length " << one.arguments[0].count;
      }
    });
    if (!verdict) return verdict;
    if (actual[0] != 0)
      return testing::AssertionFailure() << "user code was handed an unreal item or position";
    if (actual != after_)
      return testing::AssertionFailure() << "a call wrote outside its arguments";
    return verdict;
  }

 private:
  static constexpr int gap = 64;

  // An output in place may be longer than its input.
  static int covered(const Case::Argument& argument) {
    return std::max(argument.count, argument.after.size());
  }

  template <class F>
  void for_each(const F& f) const {
    const Place* place = places_.data();
    for (const Case& one : cases_) {
      for (const Case::Argument& argument : one.arguments) {
        if (argument.kind != Kind::alias) f(one, argument, *place);
        ++place;
      }
    }
  }

  static void write(vector<unsigned char>& image, const Place& place, const Items& items) {
    const std::size_t item = items.item_bytes;
    for (std::size_t at = 0; at < items.bytes.size(); at += item) {
      std::memcpy(&image[place.offset + at * place.stride], &items.bytes[at], item);
    }
  }

  static Items read(const vector<unsigned char>& image, const Place& place,
                    const Case::Argument& argument) {
    Items items = argument.after;
    const std::size_t item = items.item_bytes;
    items.bytes.resize(covered(argument) * item);
    for (std::size_t at = 0; at < items.bytes.size(); at += item) {
      std::memcpy(&items.bytes[at], &image[place.offset + at * place.stride], item);
    }
    return items;
  }

  const Cases& cases_;
  vector<Place> places_;
  vector<unsigned char> before_;
  vector<unsigned char> after_;
};

// Wide teams are slow to simulate and to sanitize, so they take turns at the cases.
Cases share_of(Cases cases, int width, int turn) {
  const int step = std::min(size_of(cases), width > 256 ? 4 : width > 96 ? 2 : 1);
  Cases kept;
  for (int i = turn % step; i < size_of(cases); i += step) kept.push_back(std::move(cases[i]));
  return kept;
}

testing::AssertionResult run_cases(const Space& space, const Sweep& sweep, Shape shape,
                                   const Cases& cases, Random& random,
                                   int (*launcher)(const Launch&)) {
  Images images(cases, random);
  const Bytes places(space.on_gpu, images.places().size() * sizeof(Place), 0,
                     images.places().data());
  int longest = 0;
  for (const Case& one : cases) {
    if (one.arguments.size() != cases[0].arguments.size())
      return testing::AssertionFailure() << "unlike cases";
    longest = std::max(longest, one.arguments[0].count);
  }
  for (int run = 0; run < sweep.repeats; ++run) {
    const Bytes memory(space.on_gpu, images.before().size(), 0, images.before().data());
    const Work work{memory.data(), reinterpret_cast<const Place*>(places.data()),
                    size_of(cases[0].arguments), size_of(cases)};
    const int own = sweep.level0_left < 0 ? 0 : level0_bytes(space.device) - sweep.level0_left;
    while (const int most = launcher({shape, longest, own, sweep.level1_total, work})) {
      if (most * shape.vector < 256)
        return testing::AssertionFailure() << "no launch with 256 threads";
      shape.team = most;
    }
    vector<unsigned char> actual(images.before().size());
    memory.read(actual.data());
    if (auto verdict = images.match(actual, run == 0); !verdict) return verdict;
  }
  return testing::AssertionSuccess();
}

}  // namespace

vector<Shape> shapes_of(const Space& space, Sweep::Shapes which) {
  vector<Shape> shapes;
  if (!space.device) {
    if (which == Sweep::one) return {{std::min(2, space.concurrency), 1}};
    shapes.push_back({automatic, 8});
    for (int team = 1; team <= std::min(4, space.concurrency); ++team) {
      if (which == Sweep::all || team == std::min(3, space.concurrency))
        shapes.push_back({team, team == 2 ? 32 : 1});
    }
    return shapes;
  }
  if (which == Sweep::one) return {{28, 8}};
  if (stressing()) {
    Random random(6);
    for (int i = 0; i < (which == Sweep::all ? 20 : 5); ++i) {
      const int lanes = 1 << random.below(6);
      shapes.push_back({1 + random.of_any_size(1024 / lanes - 1), lanes});
    }
    return shapes;
  }
  if (which == Sweep::few || sanitized) return {{1, 1}, {7, 2}, {80, 1}, {3, 32}, {automatic, 8}};
  for (const int team : {1, 7, 48, 80, 96, 112, 256, automatic, largest}) {
    for (const int lanes : {1, 2, 8, 32}) {
      if (team * lanes <= 1024) shapes.push_back({team == largest ? 1024 / lanes : team, lanes});
    }
  }
  return shapes;
}

void run_sweep(const Space& space, bool lanes, const Sweep& sweep, const MakeCases& make,
               int (*launcher)(const Launch&)) {
  Random random(7);
  int turn = 0;
  for (const Shape shape : shapes_of(space, sweep.shapes)) {
    const int team_width = shape.team == automatic ? 128 : shape.team * shape.vector;
    const int width = !space.device ? 23 * std::max(shape.team, 1)
                      : lanes       ? shape.vector
                                    : team_width;
    const Cases cases = share_of(make(width), sweep.shapes == Sweep::one ? 1 : width, turn++);
    ASSERT_TRUE(run_cases(space, sweep, shape, cases, random, launcher))
        << (lanes ? "lanes" : "team") << " scope, team size " << shape.team << ", vector length "
        << shape.vector << ", level 0 left " << sweep.level0_left << ", level 1 total "
        << sweep.level1_total;
  }
}

MakeCases each_length(const std::function<Case(Random& random, int length, int turn)>& make,
                      const Cases& more) {
  // The turns run on from shape to shape, so each length meets each variant.
  return [make, more, random = Random(1), turn = 0](int width) mutable {
    Cases cases = more;
    for (const int length : lengths(width))
      cases.push_back(make(random, stressing() ? random.below(2 * length + 2) : length, turn++));
    return cases;
  };
}

}  // namespace team_test
