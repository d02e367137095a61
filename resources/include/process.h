// Stands in for the process header of Windows.
#pragma once

#include <unistd.h>
