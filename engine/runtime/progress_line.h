// How far a long launch is, on a terminal. The program writes to that terminal too, so the cursor
// stays where the program left it, and the text is gone before the program goes on.
#pragma once

#include "engine/model/model.h"

namespace warplens {

class ProgressLine {
public:
    /// Clears the line where no launch is running. Does nothing where stderr is no terminal.
    void show(const Report& report);

private:
    bool isShown = false;
};

}  // namespace warplens
