#pragma once

namespace teamprim::detail {

// Which neighbour of an item a primitive looks at.
enum class Side { Left, Right };

}  // namespace teamprim::detail
