// Stands in for the text header of Windows.
// Its names are supplied one by one where the compiler misses them.
#pragma once
