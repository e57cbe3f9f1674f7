// Keeps the library's names out of a program's unqualified calls of its own functions.
//
// Argument-dependent look-up does not follow a using-directive. So a function declared in
// teamprim::calls is found as teamprim::name, and in no other way. New calls go there, and so do
// those that take an argument of any type.
//
// The other way round, an item's namespace may have functions named as ours are. So a call of a
// private helper that could be mistaken for one, such as detail::swap_items, is qualified.
//
// A private type that programs get to hold lives in detail::inert, which has no functions, and
// names no other private type among its template arguments. Otherwise it would bring all of
// teamprim::detail into those calls.

#pragma once

namespace teamprim {
namespace calls {}
using namespace calls;
}  // namespace teamprim
