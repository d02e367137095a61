// A downloaded struct still holds a device pointer, which the host follows.
// says: shallow
struct Row { int *cells; };

int main()
{
    Row row, back, *d;
    cudaMalloc(&row.cells, 16);
    cudaMemset(row.cells, 0, 16);
    cudaMalloc(&d, sizeof row);
    cudaMemcpy(d, &row, sizeof row, cudaMemcpyHostToDevice);
    cudaMemcpy(&back, d, sizeof row, cudaMemcpyDeviceToHost);
#ifdef FIXED
    int cells[4];
    cudaMemcpy(cells, back.cells, 16, cudaMemcpyDeviceToHost);
    back.cells = cells;
#endif
    int first = back.cells[0];  // expect: device-pointer-on-host
    cudaFree(row.cells);
    cudaFree(d);
    return first;
}
