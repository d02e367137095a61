// Rows are 30 floats apart, so every odd row starts 8 bytes off a 16-byte boundary and the float4
// load from it is misaligned.
#include <cstdio>
#include <vector>

__global__ void rowSums(const float *table, float *sums, int rows, int cols, int ld)
{
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= rows) return;

    const float *row = table + r * ld;
    const float4 *quads = reinterpret_cast<const float4 *>(row);
    float s = 0.0f;
    for (int q = 0; q < cols / 4; q++) {
        float4 v = quads[q];  // expect: misaligned-access
        s += v.x + v.y + v.z + v.w;
    }
    for (int c = cols / 4 * 4; c < cols; c++) s += row[c];
    sums[r] = s;
}

int main()
{
    const int rows = 50, cols = 30;
#ifndef FIXED
    const int ld = cols;
#else
    const int ld = (cols + 3) / 4 * 4;
#endif
    std::vector<float> table(rows * ld), sums(rows);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) table[r * ld + c] = r + 0.5f * c;

    float *d_table, *d_sums;
    cudaMalloc(&d_table, table.size() * sizeof(float));
    cudaMalloc(&d_sums, rows * sizeof(float));
    cudaMemcpy(d_table, table.data(), table.size() * sizeof(float), cudaMemcpyHostToDevice);

    rowSums<<<2, 32>>>(d_table, d_sums, rows, cols, ld);
    cudaMemcpy(sums.data(), d_sums, rows * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%.1f %.1f %.1f\n", sums[0], sums[1], sums[rows - 1]);

    cudaFree(d_table);
    cudaFree(d_sums);
    return 0;
}
