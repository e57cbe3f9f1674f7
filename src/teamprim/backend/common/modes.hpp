// The variants of the algorithms, by name.
#pragma once

namespace teamprim::detail {

// Which neighbour of an item a primitive looks at.
enum class Side { Left, Right };

// Whether a search stops before the equals of its query, or after them.
enum class Bound { Lower, Upper };

// The items that a selection passes on.
enum class Emits { Kept, All };

// Whether an output starts where the input does.
enum class Placement { Apart, InPlace };

}  // namespace teamprim::detail
