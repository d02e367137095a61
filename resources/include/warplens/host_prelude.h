// Read before every source.
#pragma once

// Paste repair writes this in place of a `main` that has no return type.
#define _Mn_ int main
