// Stands in for the low-level file header of Windows.
#pragma once

#include <unistd.h>
