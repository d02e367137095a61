// What a kernel's scalars are for, and how its arrays are divided into rows.
#pragma once

#include "engine/frontend/tokens.h"
#include "engine/lone/sizes.h"

#include <span>

namespace warplens::lone {

enum class Role : uint8_t {
    /// No index and no limit depends on it.
    None,
    /// A number of elements, rows or rounds.
    Extent,
    /// The width of a neighbourhood that each thread walks.
    Window,
    /// Half of such a width, or a step between neighbourhoods.
    Radius,
    /// It is added to an index, or taken off a bound.
    Offset,
};

/// An index of the form `outer * stride + inner`.
struct Row {
    size_t use = 0;
    Polynomial outer;
    Polynomial stride;
    Polynomial inner;
    /// The stride; or, where that is the bound of some other coordinate, the inner one's bound.
    Polynomial length;
};

class Layout {
public:
    Layout(Reading kernel, Dim3 block, std::span<const NamedConstant> sourceConstants);
    Layout(const Layout&) = delete;
    Layout& operator=(const Layout&) = delete;
    ~Layout() = default;

    /// The constant that a number stands for, or falls just short of; else null.
    [[nodiscard]] const NamedConstant* nameOf(int64_t number) const;
    /// Whether the bound says how much there is to do: it is no test for a border.
    [[nodiscard]] bool counts(const Limit& limit) const;
    /// The scalars that bound any variable of the sum.
    [[nodiscard]] std::set<int> boundsOf(const Polynomial& sum) const;
    [[nodiscard]] bool isSmall(int scalar) const { return roles[scalar] > Role::Extent; }

    /// Where no index varies, as in an empty kernel, a scalar that is named as a length is taken
    /// for that of every array. False where there is none, or no need.
    bool assumeLength();

    /// With the implied limits added.
    Reading reading;
    /// Small values that fit each role.
    Sizes start;
    /// By place in Kernel::inputs.
    std::vector<Role> roles;
    std::span<const NamedConstant> constants;
    std::vector<Row> rows;
    /// The scalars that only their names make counts.
    std::set<int> named;
    /// The bound that the grid covers along x; 0 where there is none.
    Polynomial mainCount;
    bool assumesLength = false;

private:
    void findRoles();
    void findWindows();
    void findStepsOfWindows();
    void findRows(size_t place);
    void giveStartValues();
    void implyLimits();
    void implyForNestedBlocks(const Polynomial& index);
    void implyForFlatIndex(const Polynomial& index);
    void implyForLoaded(const Use& use, int loaded);
    void correctRow(Row& row) const;
    void correctHeight(const Row& row);
    [[nodiscard]] bool isLimited(int lead) const;
    void imply(const Polynomial& value, const Polynomial& bound);
    /// Bounds `value` by the unused scalar whose name fits best. False where there is none.
    bool implyNamed(const Polynomial& value, const char* pattern,
                    const Polynomial& times = Polynomial(1));
};

inline constexpr const char* rowNames = "[mhb]|n[yz]|.*(height|rows?|batch.*|depth|_h)|.{1,3}h";
inline constexpr const char* lengthNames =
    "n|n_?el.*|num_?(el|it|val|pix|poi).*|.*(size|len|length|count|total)";
inline constexpr const char* targetNames =
    ".*(bins|buckets|cols|columns|classes|vocab.*|nodes|vertices)|[vk]";
/// These say little where the code has some other use for them.
inline constexpr const char* shortNames = "[kvbhc]";
inline constexpr const char* entryNames = "nnz|.*(nonzeros?|edges)";

/// Whether the name says that an integer is a number of things.
bool isNamedAsCount(const Input& input);

}  // namespace warplens::lone
