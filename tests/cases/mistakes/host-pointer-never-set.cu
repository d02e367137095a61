// The host writes through a pointer that was never given memory.
// says: was never set
int main()
{
    float store[4], *h;
#ifdef FIXED
    h = store;
#endif
    for (int i = 0; i < 4; i++) h[i] = i;  // expect: null-pointer
}
