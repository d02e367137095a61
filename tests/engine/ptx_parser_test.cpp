#include "engine/passes/ptx/parser.h"

#include <gtest/gtest.h>

#include <bit>

namespace warplens::ptx {
namespace {

std::vector<Statement> statementsOf(std::string_view text) {
    return parse(text).value_or(std::vector<Statement>());
}

TEST(PtxParser, ReadsEveryFormOfOperand) {
    const auto all = statementsOf("@!p ld.global.L1::evict_last.v2.u32 {$0, _}, [$1+-4], a|b;");
    ASSERT_EQ(all.size(), 1U);
    EXPECT_EQ(all[0].name, "ld.global.L1::evict_last.v2.u32");
    EXPECT_TRUE(all[0].guard.value_or(Term()).isInverted);
    const std::vector<Operand>& operands = all[0].operands;
    ASSERT_EQ(operands.size(), 3U);
    EXPECT_EQ(operands[0].kind, Operand::Kind::Vector);
    EXPECT_EQ(operands[0].terms.at(0).kind, Term::Kind::Argument);
    EXPECT_EQ(operands[1].kind, Operand::Kind::Address);
    EXPECT_EQ(operands[1].terms.at(1).value, -uint64_t{4});
    EXPECT_EQ(operands[2].terms.at(1).name, "b");
}

TEST(PtxParser, ReadsConstants) {
    const std::vector<std::pair<std::string, uint64_t>> cases{
        {"10", 10},
        {"010", 8},
        {"0x1eU", 30},
        {"0b101", 5},
        {"-0f3F800000", 0xbf800000},
        {"2.5e-1", std::bit_cast<uint64_t>(0.25)}};
    for (const auto& [text, bits] : cases) {
        EXPECT_EQ(statementsOf("mov a, " + text + ";").at(0).operands.at(1).terms.at(0).value, bits)
            << text;
    }
}

TEST(PtxParser, ReadsScopesDeclarationsAndLabels) {
    const auto all = statementsOf("{.reg .b32 a, r<2>; // three\n again${:uid}: /* end */ }");
    ASSERT_EQ(all.size(), 4U);
    EXPECT_EQ(all[1].name, "reg.b32");
    EXPECT_EQ(all[1].operands.at(2).terms.at(0).name, "r1");
    EXPECT_EQ(all[2].kind, Statement::Kind::Label);
}

TEST(PtxParser, RefusesWhatIsMalformed) {
    for (const char* text :
         {"{", "}", "add a, b", "add a,;", "mov a, {};", "mov a, -b;", "mov a, 09;",
          "mov a, 99999999999999999999;", ".reg .b32 r<99999999999>;", "@"}) {
        EXPECT_FALSE(parse(text)) << text;
    }
}

}  // namespace
}  // namespace warplens::ptx
