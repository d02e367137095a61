// Stands in for the header of the Windows API.
// Its names are supplied one by one where the compiler misses them.
#pragma once
