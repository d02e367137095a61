#include "tests/frontend/compiled.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <set>

namespace warplens {
namespace {

using testing::Contains;
using testing::ElementsAre;

/// "Variable:i + Constant:N=4"
std::string describe(const Formula& formula) {
    std::string text;
    for (const SourceTerm& term : formula.terms) {
        text += text.empty() ? "" : " ";
        text +=
            term.kind == TermKind::Text ? "" : wire::EnumNameTermKind(term.kind) + std::string(":");
        text += term.text + (term.value.empty() ? "" : "=" + term.value);
    }
    return text;
}

std::vector<std::string> variablesOf(const std::string& text) {
    const Compiled compiled(text);
    std::vector<std::string> lines;
    lines.reserve(compiled.translation.variables.size());
    for (const VariableFormula& variable : compiled.translation.variables) {
        lines.push_back(variable.name + " = " + describe(*variable.formula));
    }
    return lines;
}

TEST(Formulas, HaveOneTermForEachPart) {
    EXPECT_THAT(variablesOf("#define N (2 * 4)\n#define TX threadIdx.x\nconst int pad = 1;\n"
                            "__global__ void k(int* a, int n) {\n"
                            "  int i = blockIdx.x*N + TX;\n"
                            "  i *= a[i] + pad;\n"
                            "  ++i;\n"
                            "  float no = i;\n"
                            "  n = min((int)no, n);\n"
                            "}\nint main() { int host = 1; }"),
                ElementsAre("i = Builtin:blockIdx.x * Constant:N=8 + Builtin:threadIdx.x",
                            "i = Variable:i * ( Element:a[i] + Constant:pad=1 )",
                            "i = Variable:i + Constant:1=1",
                            "n = min( (int) Variable:no , Variable:n )"));
}

TEST(Formulas, GiveATemplateArgumentANumberOnlyWhereItHasOne) {
    const std::string text = "template <int N> __global__ void k() { int i = N; }\n"
                             "template __global__ void k<4>();\n";
    EXPECT_THAT(variablesOf(text), ElementsAre("i = Constant:N=4"));
    EXPECT_THAT(variablesOf(text + "template __global__ void k<8>();"), ElementsAre("i = N"));
}

TEST(Formulas, HaveAnIndexForEachPairOfBrackets) {
    const Compiled compiled(
        "__global__ void k(int y) { __shared__ int2 t[4][4]; t[y][y + 1].x = 0; }");
    ASSERT_EQ(compiled.translation.accesses.size(), 1U);
    const AccessFormula& access = compiled.translation.accesses.front();
    EXPECT_EQ(access.file, "test.cu");
    EXPECT_EQ(access.expression, "t[y][y + 1].x");
    EXPECT_EQ(access.kind, AccessKind::Write);
    ASSERT_EQ(access.indices.size(), 2U);
    EXPECT_EQ(describe(access.indices[1]), "Variable:y + Constant:1=1");
}

using Place = std::tuple<uint32_t, uint32_t, AccessKind>;

std::set<Place> placesOf(const llvm::Function& function) {
    std::set<Place> places;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        const auto add = [&](AccessKind kind) {
            if (const llvm::DebugLoc& place = instruction.getDebugLoc()) {
                places.emplace(place.getLine(), place.getCol(), kind);
            }
        };
        if (llvm::isa<llvm::LoadInst, llvm::MemCpyInst>(instruction)) {
            add(AccessKind::Read);
        }
        if (llvm::isa<llvm::StoreInst, llvm::MemCpyInst>(instruction)) {
            add(AccessKind::Write);
        }
        const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        if (call != nullptr && call->getCalledFunction()->getName().contains("atomic")) {
            add(AccessKind::Atomic);
        }
    }
    return places;
}

TEST(Formulas, StandWhereTheDebugInformationPutsTheAccess) {
    const Compiled compiled(R"(
#define AT(array, i) array[(i) * 2]
#define SET(target, value) target = value
struct Matrix { float* cells; int width; };
__device__ int total;
extern "C" __global__ void k(float* a, int* b, float4* v, float4** rows, Matrix m, int n) {
    __shared__ float tile[4][4];
    int i = blockIdx.x * 4 + threadIdx.x;
    a[i] = a[i + 1];
    a[i] += tile[i][n];
    b[i]++;
    --b[b[i]];
    v[i].x = (v[n]).y + -(a[2]);
    v[i] = v[n];
    float4 copy = v[i];
    atomicAdd(&b[i], *b);
    atomicMax(b + n, total);
    rows[1]->x = n ? a[2] : a[3];
    m.cells[i * m.width] = m.cells[n];
    for (int j = 0; j < n; ++j) i += *(b + j);
    AT(a, i) = AT(b, b[0]);
    SET(b[1], b[2]);
})");
    const std::set<Place> places = placesOf(*compiled.module->getFunction("k"));
    EXPECT_EQ(compiled.translation.accesses.size(), 32U);
    for (const AccessFormula& access : compiled.translation.accesses) {
        EXPECT_THAT(places, Contains(Place(access.line, access.column, access.kind)))
            << access.expression;
    }
    EXPECT_EQ(compiled.translation.variables.size(), 4U);
    for (const VariableFormula& variable : compiled.translation.variables) {
        EXPECT_THAT(places, Contains(Place(variable.line, variable.column, AccessKind::Write)));
    }
}

}  // namespace
}  // namespace warplens
