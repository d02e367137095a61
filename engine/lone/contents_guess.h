// What an array should hold at the start, by what the kernel does with its elements.
#pragma once

#include "engine/lone/layout.h"

namespace warplens::lone {

struct ContentsGuess {
    Fill fill = Fill::Iota;
    std::string formula;
    std::string reason;
};

ContentsGuess guessContents(const Layout& layout, const Sizes& sizes, int array);

/// The arrays whose contents decide which elements of this one are written.
std::set<int> pickersOfWrites(const Reading& reading, int array);

}  // namespace warplens::lone
