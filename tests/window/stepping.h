// Programs and actions that the tests of time, threads, elements, orders and rounds share.
#pragma once

#include "tests/window/driver.h"

#include <QTabBar>
#include <QTreeWidget>

namespace warplens {

/// Two blocks sum 64 numbers each. With `barrier` empty, the rounds race.
inline QString summing(const QString& barrier) {
    return QString(R"(__global__ void sum(const int* in, int* out) {
    __shared__ int part[64];
    int t = threadIdx.x;
    part[t] = in[blockIdx.x * 64 + t];
    __syncthreads();
    for (int half = 32; half > 0; half /= 2) {
        if (t < half)
            part[t] += part[t + half];
        %1
    }
    if (t == 0) out[blockIdx.x] = part[0];
}
int main() {
    int *in, *out;
    cudaMallocManaged(&in, 128 * sizeof(int));
    cudaMallocManaged(&out, 2 * sizeof(int));
    for (int i = 0; i < 128; ++i) in[i] = i;
    sum<<<2, 64>>>(in, out);
    cudaDeviceSynchronize();
    cudaFree(in);
    cudaFree(out);
}
)")
        .arg(barrier);
}

/// One launch on two arrays of 20,000 ints, of which `in` counts from 1 and `out` is 0.
inline QString launching(const QString& sizes, const QString& body, const QString& before = {}) {
    return QString(R"(%3__global__ void k(const int* in, int* out) {
%2
}
int main() {
    int *in, *out;
    cudaMallocManaged(&in, 20000 * sizeof(int));
    cudaMallocManaged(&out, 20000 * sizeof(int));
    for (int i = 0; i < 20000; ++i) in[i] = i + 1;
    cudaMemset(out, 0, 20000 * sizeof(int));
    k<<<%1>>>(in, out);
    cudaDeviceSynchronize();
    cudaFree(in);
    cudaFree(out);
}
)")
        .arg(sizes, body, before);
}

inline void openPage(Driver& user, const QString& title) {
    auto& bar = *user.find("stage").findChild<QTabBar*>({}, Qt::FindDirectChildrenOnly);
    for (int place = 0; place < bar.count(); ++place) {
        if (bar.tabText(place) == title && bar.isTabVisible(place)) {
            user.click(bar, bar.tabRect(place).center());
        }
    }
}

inline QStringList column(QTreeWidget& tree, int place) {
    QStringList texts;
    for (int row = 0; row < tree.topLevelItemCount(); ++row) {
        texts << tree.topLevelItem(row)->text(place);
    }
    return texts;
}

}  // namespace warplens
