// Two large arrays overflow the host's stack.
// says: stack
int main()
{
#ifndef FIXED
    float a[1 << 22], b[1 << 22];  // expect: host-crash
#else
    static float a[1 << 22], b[1 << 22];
#endif
    for (int i = 0; i < 8; i++) a[i] = b[i] = i;
    return a[0];
}
