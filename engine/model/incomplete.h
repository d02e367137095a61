// Thrown where a run cannot go on to its end.
#pragma once

#include "engine/model/model.h"

#include <stdexcept>

namespace warplens {

class Incomplete : public std::runtime_error {
public:
    Incomplete(Status how, const std::string& reason) : std::runtime_error(reason), status(how) {}

    Status status;
};

}  // namespace warplens
