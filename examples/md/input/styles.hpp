// What a data file's title and comments say about the LAMMPS settings that it was made for. Results
// are in lower case, and empty where nothing is said.
#pragma once

#include <string>

namespace md {

// The X of "units = X", as write_data puts it. Failing that, one of LAMMPS's unit styles next to
// the word "units".
std::string units_hint(const std::string& title);

// The style in the comment of a line such as "Atoms # atomic/kk", without an accelerator's suffix.
std::string style_hint(const std::string& comment);

// Whether LAMMPS has such an atom style, other than atomic. Any other comment on the Atoms section
// is just a comment.
bool is_another_atom_style(const std::string& style);

}  // namespace md
