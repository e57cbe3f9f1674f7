// Argument-dependent look-up does not follow a using-directive. So a call declared in teamprim::calls is found as
// teamprim::name, and never captures a program's unqualified call of its own function of that name.

#pragma once

namespace teamprim {
namespace calls {}
using namespace calls;
}  // namespace teamprim
