// Fixes: which are offered, that each has been tried, and what applying one does.
#include "gui/compare/diff_view.h"
#include "gui/fixes/fix_finder.h"
#include "tests/window/driver.h"

#include <QPushButton>

namespace warplens {
namespace {

void awaitFixes(Driver& user) {
    Driver::waitUntil([&] { return user.window.findChild<FixFinder*>()->isDone(); });
    user.settle();
}

QString offeredDiff(Driver& user) {
    awaitFixes(user);
    return user.shows("fixDiff") ? user.find<DiffView>("fixDiff").changes().join('\n') : QString();
}

/// A kernel k(float* a, int n) with this body, and a main that goes on after it has set `d`.
QString program(const QString& body, const QString& rest) {
    return QString("#include <cstdio>\n"
                   "__global__ void k(float* a, int n) {\n%1\n}\n"
                   "int main() {\nconst int n = 20;\nfloat h[n] = {};\nfloat* d;\n"
                   "cudaMalloc(&d, sizeof h);\ncudaMemset(d, 0, sizeof h);\n%2\n}\n")
        .arg(body, rest);
}

class FixesTest : public QObject {
    Q_OBJECT
    const QString index = "int i = blockIdx.x * blockDim.x + threadIdx.x;\n";
    const QString guarded = index + "if (i < n) a[i] = i;";
    const QString fetch = "cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);\n";
    const QString release = "cudaFree(d);";

private slots:
    void eachCauseHasItsEdit_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("diff");
        const auto row = [](const char* name, const QString& source, const QStringList& diff) {
            QTest::newRow(name) << source << diff.join('\n');
        };
        row("guard", program(index + "a[i] = 1;", "k<<<3, 8>>>(d, n);\n" + release),
            {"+ if (i >= n) return;"});
        row("bound", program(index + "if (i <= n) a[i] = 1;", "k<<<3, 8>>>(d, n);\n" + release),
            {"− if (i <= n) a[i] = 1;", "+ if (i < n) a[i] = 1;"});
        row("index, and no atomic",
            program("int i = blockIdx.x + threadIdx.x;\na[i] += 1;",
                    "k<<<5, 4>>>(d, n);\n" + release),
            {"− int i = blockIdx.x + threadIdx.x;", "+ " + index.trimmed()});
        row("atomic", program("a[0] += threadIdx.x;", "k<<<1, 8>>>(d, n);\n" + release),
            {"− a[0] += threadIdx.x;", "+ atomicAdd(&a[0], threadIdx.x);"});
        row("loop step",
            program(index + "for (; i < n; i += blockDim.x)\na[i] += 1;",
                    "k<<<2, 4>>>(d, n);\n" + release),
            {"− for (; i < n; i += blockDim.x)", "+ for (; i < n; i += blockDim.x * gridDim.x)"});
        row("barrier",
            program("__shared__ float s[20];\ns[threadIdx.x] = 1;\na[threadIdx.x] = s[19 - "
                    "threadIdx.x];",
                    "k<<<1, n>>>(d, n);\n" + release),
            {"+ __syncthreads();"});
        row("barrier in a comment",
            program("__shared__ float s[20];\ns[threadIdx.x] = 1;\n// __syncthreads();\n"
                    "a[threadIdx.x] = s[19 - threadIdx.x];",
                    "k<<<1, n>>>(d, n);\n" + release),
            {"− // __syncthreads();", "+ __syncthreads();"});
        row("barrier outside an if",
            program("__shared__ float s[20];\nif (threadIdx.x < n) {\ns[threadIdx.x] = 1;\n"
                    "a[threadIdx.x] = s[19 - threadIdx.x];\n}",
                    "k<<<1, 32>>>(d, n);\n" + release),
            {"+ }", "+ __syncthreads();", "+ if (threadIdx.x < n) {"});
        row("rounding, and the guard that it then needs",
            program(index + "a[i] = 1;",
                    "float* e;\ncudaMalloc(&e, sizeof h);\nk<<<n / 8, 8>>>(e, n);\n"
                    "cudaMemcpy(h, e, sizeof h, cudaMemcpyDeviceToHost);\nprintf(\"%f\", h[19]);\n"
                    "cudaFree(e);\n" +
                        release),
            {"+ if (i >= n) return;", "− k<<<n / 8, 8>>>(e, n);",
             "+ k<<<(n + 8 - 1) / 8, 8>>>(e, n);"});
        row("byte count",
            program(guarded, "float* e;\ncudaMalloc(&e, n);\n"
                             "cudaMemcpy(e, h, sizeof h, cudaMemcpyHostToDevice);\ncudaFree(e);\n" +
                                 release),
            {"− cudaMalloc(&e, n);", "+ cudaMalloc(&e, n * sizeof(float));"});
        row("shared size",
            program("extern __shared__ float s[];\ns[threadIdx.x] = 1;",
                    "k<<<1, n>>>(d, n);\n" + release),
            {"− k<<<1, n>>>(d, n);", "+ k<<<1, n, n * sizeof(float)>>>(d, n);"});
        row("host wait",
            program(guarded, "float* m;\ncudaMallocManaged(&m, sizeof h);\nk<<<3, 8>>>(m, n);\n"
                             "printf(\"%f\", m[3]);\ncudaFree(m);\n" +
                                 release),
            {"+ cudaDeviceSynchronize();"});
        row("direction",
            program(guarded, "k<<<3, 8>>>(d, n);\ncudaMemcpy(h, d, 80, cudaMemcpyHostToDevice);\n" +
                                 release),
            {"− cudaMemcpy(h, d, 80, cudaMemcpyHostToDevice);",
             "+ cudaMemcpy(h, d, 80, cudaMemcpyDeviceToHost);"});
        row("free too soon", program(guarded, release + "\nk<<<3, 8>>>(d, n);\n" + fetch),
            {"− " + release, "+ " + release});
        const QString shared = "__shared__ float s[20];\nint t = threadIdx.x;\n";
        row("barrier inside an if",
            program(shared +
                        "if (t < n) {\ns[t] = 1; // mine\n__syncthreads();\na[t] = s[19 - t];\n}",
                    "k<<<1, 32>>>(d, n);\n" + release),
            {"+ }", "+ if (t < n) {"});
        row("barrier in both branches",
            program(shared + "if (t % 2) {\ns[t] = 1;\n__syncthreads();\n} else {\ns[t] = 2;\n"
                             "__syncthreads();\n}\na[t] = s[19 - t];",
                    "k<<<1, n>>>(d, n);\n" + release),
            {"− __syncthreads();", "− __syncthreads();", "+ __syncthreads();"});
        row("none, where the if would then go another way",
            program(shared +
                        "if (t < n) {\ns[t] = 1;\nt += n;\n__syncthreads();\na[t - n] = s[0];\n}",
                    "k<<<1, 32>>>(d, n);\n" + release),
            {});
        row("partner",
            program(shared +
                        "s[t] = a[t];\n__syncthreads();\nfor (int d = 1; d < n; d *= 2) {\n"
                        "if (t % (2 * d) == 0)\ns[t] = max(s[t], s[t + d]);\n__syncthreads();\n}",
                    "k<<<1, n>>>(d, n);\n" + release),
            {"− if (t % (2 * d) == 0)", "+ if (t % (2 * d) == 0 && t + d < n)"});
        row("shared sum",
            program(shared + "atomicAdd(&s[t / 2], 1);", "k<<<1, n>>>(d, n);\n" + release),
            {"+ for (int k = threadIdx.x; k < 20; k += blockDim.x) s[k] = 0;",
             "+ __syncthreads();"});
        row("own sum",
            program("float sum;\nfor (int k = 0; k < n; ++k) sum += a[k];\na[0] = sum;",
                    "k<<<1, 1>>>(d, n);\n" + release),
            {"− float sum;", "+ float sum = 0;"});
        row("overflow",
            program(index + "a[i * 200000000 / 200000000] = 1;", "k<<<1, n>>>(d, n);\n" + release),
            {"− a[i * 200000000 / 200000000] = 1;",
             "+ a[i * (long long)200000000 / 200000000] = 1;"});
        row("endless halving",
            program("for (int w = n; w >= 0; w /= 2)\nif (threadIdx.x < w) a[threadIdx.x] += 1;",
                    "k<<<1, n>>>(d, n);\n" + release),
            {"− for (int w = n; w >= 0; w /= 2)", "+ for (int w = n; w > 0; w /= 2)"});
        row("no blocks", program(guarded, "k<<<n / 32, 32>>>(d, n);\n" + release),
            {"− k<<<n / 32, 32>>>(d, n);", "+ k<<<(n + 32 - 1) / 32, 32>>>(d, n);"});
        row("grid and block swapped", program(guarded, "k<<<32, 2000>>>(d, n);\n" + release),
            {"− k<<<32, 2000>>>(d, n);", "+ k<<<2000, 32>>>(d, n);"});
        row("one large block", program(guarded, "k<<<1, 2000>>>(d, n);\n" + release),
            {"− k<<<1, 2000>>>(d, n);", "+ k<<<(2000 + 256 - 1) / 256, 256>>>(d, n);"});
        // The barrier mends the race, and would hang the threads that leave the loop sooner.
        row("none, where the edit brings a new mistake",
            program("__shared__ float s[20];\ns[threadIdx.x] = 0;\n__syncthreads();\n"
                    "for (int k = 0; k <= threadIdx.x; ++k) {\ns[threadIdx.x] = s[19 - "
                    "threadIdx.x] + 1;\n}\n"
                    "__syncthreads();\na[threadIdx.x] = s[threadIdx.x];",
                    "k<<<1, n>>>(d, n);\n" + release),
            {});
    }

    void eachCauseHasItsEdit() {
        QFETCH(QString, source);
        QFETCH(QString, diff);
        Driver user({}, Driver::Start::AtOnce);
        user.pasteOverAll(source);
        QVERIFY(!user.findingKinds().isEmpty());
        QCOMPARE(offeredDiff(user), diff);
        if (!diff.isEmpty()) {
            user.click("applyFix");
            QCOMPARE(user.findingKinds(), QStringList());
        }
    }

    void aFixIsOneUndoStep() {
        Driver user("block_sum.cu");
        user.enter("grid.x", "1");
        user.enter("block.x", "128");
        const QString mistake = user.editor().text();
        QCOMPARE(offeredDiff(user), "+ __syncthreads();");
        user.click("applyFix");
        QVERIFY(user.editor().text().contains("        }\n        __syncthreads();\n    }"));
        QCOMPARE(user.findingKinds(), QStringList());
        user.press(user.editor(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.editor().text(), mistake);
    }

    void aLoneKernelsFixHoldsAtSeveralSizesAndKeepsTheLayout() {
        Driver user({}, Driver::Start::AtOnce);
        user.workbench().replaceProgram("__global__ void k(int* a, int n) {\r\n\t" +
                                        index.trimmed().toStdString() + "\r\n\ta[i] = n;\r\n}\r\n");
        user.workbench().changeSettings([](RunSettings& settings) {
            settings.grid = {4, 1, 1};
            settings.block = {8, 1, 1};
            settings.scalars["n"] = "30";
        });
        user.settle();
        QCOMPARE(offeredDiff(user), "+ if (i >= n) return;");
        QVERIFY(user.text("fixProof").contains("4 sizes"));
        user.click("applyFix");
        QVERIFY(user.editor().text().contains("\r\n\tif (i >= n) return;\r\n"));
    }

    void aFixGoesWithTheTextThatItMends() {
        Driver user("swapped_terms.cu");
        QVERIFY(offeredDiff(user).contains("blockIdx.x * blockDim.x"));
        user.workbench().type("// mine\n" + user.workbench().document().text);
        QVERIFY(!user.shows("applyFix"));
        user.settle();
        awaitFixes(user);
        user.click("applyFix");
        QVERIFY(user.editor().text().startsWith("// mine\n"));
    }

    void aSizeThatHidesSwappedTermsIsCalledACoincidence() {
        Driver user({}, Driver::Start::AtOnce);
        const QString launch = "k<<<4, 4>>>(d, 4);\n" + release;
        user.pasteOverAll(program("a[blockIdx.x + blockDim.x * threadIdx.x] = 1;", launch));
        QCOMPARE(user.findingKinds(), QStringList{"coincidence"});
        awaitFixes(user);
        user.click("applyFix");
        QVERIFY(user.editor().text().contains("a[blockIdx.x * blockDim.x + threadIdx.x]"));
        QCOMPARE(user.findingKinds(), QStringList());

        // A square matrix that is written by columns is right at any size.
        user.pasteOverAll(program("a[blockIdx.x + n * threadIdx.x] = 1;", launch));
        QCOMPARE(user.findingKinds(), QStringList());
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::FixesTest)
#include "fixes_test.moc"
